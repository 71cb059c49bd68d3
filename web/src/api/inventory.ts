import type { InventoryItem, InventoryList, Registration, Sharing } from '../generated/wire'
import { address, json, send } from './client'

export const listInventory = (team: string, after?: string) => json<InventoryList>('GET', address(['inventory'], { team, after }))

export const registerResource = (registration: Registration) => json<InventoryItem>('POST', address(['inventory']), registration)

export const shareResource = (team: string, name: string, sharing: Sharing) => send('PUT', address(['inventory', name, 'sharing'], { team }), sharing)

export const unregisterResource = (team: string, name: string) => send('DELETE', address(['inventory', name], { team }))
