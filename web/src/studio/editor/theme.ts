import { HighlightStyle, syntaxHighlighting } from '@codemirror/language'
import { EditorView } from '@codemirror/view'
import { tags } from '@lezer/highlight'

const wash = (color: string, percent: number) => `color-mix(in srgb, var(--${color}) ${percent}%, transparent)`

const underline = (color: string) => ({ backgroundImage: 'none', textDecoration: `underline wavy var(--${color}) 1px`, textUnderlineOffset: '3px' })

const floating = { background: 'var(--raised)', color: 'var(--text)', fontFamily: 'var(--sans)' }

const button = { background: 'var(--pressed)', color: 'var(--text)', border: 'none', borderRadius: '5px' }

const look = EditorView.theme({
  '&': { height: '100%', fontSize: '12px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', fontVariantLigatures: 'none', lineHeight: '1.65', scrollbarWidth: 'thin', scrollbarColor: 'var(--line-strong) transparent' },
  '.cm-content': { padding: '8px 0 48px', caretColor: 'var(--text)' },
  '.cm-content ::selection': { background: wash('accent', 30) },
  '.cm-gutters': { background: 'var(--surface)', color: 'var(--text-faint)', border: 'none' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '36px', padding: '0 2px 0 8px' },
  '.cm-gutter-lint': { width: '14px' },
  '.cm-gutter-lint .cm-gutterElement': { padding: '7px 4px 0' },
  '.cm-lint-marker': { content: 'normal', width: '6px', height: '6px', borderRadius: '50%' },
  '.cm-lint-marker-error': { background: 'var(--error)' },
  '.cm-lint-marker-warning': { background: 'var(--warning)' },
  '.cm-lintRange-error': { ...underline('error'), backgroundColor: wash('error', 12) },
  '.cm-lintRange-warning': underline('warning'),
  '.cm-selectedNode': { background: wash('accent', 8), boxShadow: 'inset 2px 0 var(--accent)' },
  '.cm-tooltip': { ...floating, border: '1px solid var(--line-strong)', borderRadius: '8px', boxShadow: 'var(--shadow-high)', maxWidth: '400px' },
  '.cm-diagnostic': { padding: '6px 10px' },
  '.cm-diagnosticAction': { ...button, display: 'block', margin: '6px 0 2px', padding: '3px 8px' },
  '.cm-tooltip-hover': { overflow: 'hidden' },
  '.cm-tooltip-section:not(:first-child)': { borderTop: '1px solid var(--line)' },
  '.cm-fixes': { padding: '2px 10px 6px' },
  '.cm-term': { padding: '8px 10px', overflowWrap: 'anywhere', lineHeight: '1.45', maxHeight: '260px', overflowY: 'auto' },
  '.cm-term p': { margin: '5px 0 0' },
  '.cm-termHead strong': { font: '600 12px var(--mono)', marginRight: '8px' },
  '.cm-termKind, .cm-termFact': { color: 'var(--text-muted)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--mono)', padding: '4px', minWidth: '220px', maxWidth: '390px', maxHeight: '220px', scrollbarWidth: 'thin' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { display: 'flex', alignItems: 'baseline', gap: '16px', padding: '4px 8px', borderRadius: '5px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': { background: wash('accent', 18), color: 'var(--text)' },
  '.cm-completionMatchedText': { textDecoration: 'none', color: 'var(--accent-text)', fontWeight: '650' },
  '.cm-completionDetail': { marginLeft: 'auto', font: '11px var(--sans)', color: 'var(--text-muted)', overflow: 'hidden', textOverflow: 'ellipsis' },
  '.cm-tooltip.cm-completionInfo': { padding: '0', width: '280px', whiteSpace: 'normal' },
  '.cm-panels': { ...floating, borderColor: 'var(--line)' },
  '.cm-button': button,
  '.cm-textfield': { background: 'var(--surface)', border: '1px solid var(--line-strong)', borderRadius: '5px' },
  '.cm-searchMatch': { background: wash('warning', 25) },
})

const colours = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: 'var(--accent-text)' },
  { tag: tags.comment, color: 'var(--text-faint)' },
  { tag: [tags.string, tags.special(tags.string)], color: 'var(--success)' },
  { tag: [tags.labelName, tags.typeName, tags.keyword], color: 'var(--warning)' },
  { tag: [tags.punctuation, tags.meta], color: 'var(--text-faint)' },
])

export const theme = [look, syntaxHighlighting(colours)]
