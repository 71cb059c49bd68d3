import { Box, Container, Database, FileText, Globe, HardDrive, KeyRound, type LucideIcon, type LucideProps, Network, Package, Server } from 'lucide-react'
import { createElement, type CSSProperties } from 'react'
import type { Category } from '../generated/core'
import { typeIcons } from './typeIcons'

const looks: Record<Category, [icon: LucideIcon, hue: number]> = {
  compute: [Server, 255],
  container: [Container, 225],
  database: [Database, 55],
  file: [FileText, 235],
  network: [Network, 190],
  security: [KeyRound, 75],
  software: [Package, 305],
  storage: [HardDrive, 350],
  web: [Globe, 160],
  other: [Box, 280],
}

/** The style that colours an element of the class "category". */
export const categoryHue = (category: Category) => ({ '--hue': looks[category][1] }) as CSSProperties

/** The colour that this style gives, for where no class can be set. */
export const categoryColour = (category: Category) => `light-dark(oklch(52% 0.15 ${looks[category][1]}), oklch(78% 0.12 ${looks[category][1]}))`

type Look = { category: Category; icon?: string | undefined }

export function CategoryIcon({ category, icon, ...rest }: Look & LucideProps) {
  return createElement(typeIcons.get(icon) ?? looks[category][0], rest)
}

export function CategoryGlyph({ category, icon, small }: Look & { small?: boolean }) {
  return (
    <span className={small ? 'glyph category small' : 'glyph category'} style={categoryHue(category)}>
      <CategoryIcon category={category} icon={icon} />
    </span>
  )
}
