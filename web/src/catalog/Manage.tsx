import { CircleStop, Download, Lock, Play, RotateCw, Trash2 } from 'lucide-react'
import { Link } from 'wouter'
import { useAccount } from '../accounts/session'
import { deploymentCSARAddress } from '../api/catalog'
import type { Action, SettingValue } from '../generated/wire'
import { mask } from '../order/drafts'
import { Option } from './Option'

/** The workflows that the designer exposes. */
export function Actions({ actions, blocked, onChoose }: { actions: Action[]; blocked?: string; onChoose(action: Action): void }) {
  if (actions.length === 0) return null
  return (
    <section>
      <h2>Actions</h2>
      <ul className="panel rows" aria-label="Actions">
        {actions.map((action) => (
          <Option key={action.workflow} title={action.label} text={blocked ?? action.description}>
            <button className="button" aria-label={`Run ${action.label}`} disabled={blocked !== undefined} onClick={() => onChoose(action)}>
              <Play /> Run
            </button>
          </Option>
        ))}
      </ul>
    </section>
  )
}

export function Settings({ settings }: { settings: SettingValue[] }) {
  if (settings.length === 0) return null
  return (
    <section>
      <h2>Settings</h2>
      <dl className="panel lines">
        {settings.map(({ name, label, text, secret, locked }) => (
          <div key={name} data-setting={name}>
            <dt>
              {label} {locked && <Lock role="img" aria-hidden={false} aria-label="Locked" />}
            </dt>
            <dd>{secret ? mask : text || <span className="faint">Empty</span>}</dd>
          </div>
        ))}
      </dl>
    </section>
  )
}

const offers = [
  { key: 'retry', title: 'Try again', icon: RotateCw, text: 'Carries on with what did not finish.' },
  { key: 'cancel', title: 'Cancel', icon: CircleStop, text: 'Stops what is in progress. What is done stays.' },
  { key: 'delete', title: 'Delete', icon: Trash2, text: 'Removes the service with all its files and data.' },
] as const

type Key = (typeof offers)[number]['key']

type Props = { id: string; ordered: boolean; blocked: Partial<Record<Key, string>>; commands: Record<Key, () => unknown> }

/** What can be asked for in every state. One that is blocked says why. */
export function Manage({ id, ordered, blocked, commands }: Props) {
  const designs = useAccount().is('designer')
  return (
    <section>
      <h2>Manage</h2>
      <ul className="panel rows" aria-label="Manage">
        {ordered && (
          <Option title="Take it with you" text="The whole service as an archive (CSAR) that other tools can read, with your settings but no secrets.">
            <a className="button" href={deploymentCSARAddress(id)} download>
              <Download /> Download
            </a>
          </Option>
        )}
        {designs && (
          <Option title="Technical view" text="Its nodes, logs, drift and every workflow.">
            <Link className="button" href={`/deployments/${id}`}>
              Open
            </Link>
          </Option>
        )}
        {offers.map(({ key, title, icon: Icon, text }) => (
          <Option key={key} title={title} text={blocked[key] ?? text}>
            <button className={key === 'delete' && !blocked.delete ? 'button tone-error' : 'button'} disabled={blocked[key] !== undefined} onClick={commands[key]}>
              <Icon /> {title}
            </button>
          </Option>
        ))}
      </ul>
    </section>
  )
}
