import { useCallback } from 'react'
import type { Card } from '../../generated/core'
import { type Choice, Picker } from '../../ui/Picker'
import { messageOf } from '../../ui/format'
import { useLoad } from '../../ui/useLoad'
import { useSession } from '../state/context'
import { perform } from '../state/edits'
import { refusalsFor } from './connecting'

/** Connects by keyboard: lists each requirement with each node, the pairs that fit first. */
export function ConnectPicker({ card, onClose }: { card: Card; onClose(): void }) {
  const session = useSession()
  const { value, error } = useLoad(
    useCallback(async () => {
      const choicesFor = async (requirement: string) =>
        [...(await refusalsFor(session, { node: card.name, requirement }))].map(
          ([target, refusal]): Choice => ({
            label: `${requirement} → ${target}`,
            detail: refusal,
            disabled: refusal !== '',
            run: () => perform(session, { connect: { node: card.name, requirement, target } }),
          }),
        )
      const all = (await Promise.all(card.ports.map(({ name }) => choicesFor(name)))).flat()
      return all.sort((a, b) => Number(a.disabled) - Number(b.disabled))
    }, [session, card]),
  )
  return <Picker title={`Connect ${card.name}`} choices={value ?? []} nothing={error ? messageOf(error) : value ? undefined : 'Looking for targets'} onClose={onClose} />
}
