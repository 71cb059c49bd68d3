import { Trash2, Upload } from 'lucide-react'
import { useState } from 'react'
import { installPlugin, listPlugins, removePlugin } from '../api/environments'
import { bytesOf, toBase64 } from '../project/encoding'
import type { Plugin } from '../generated/wire'
import { Confirm } from '../ui/Dialog'
import { FilePicker } from '../ui/FilePicker'
import { IconButton } from '../ui/IconButton'
import { Loaded } from '../ui/Loaded'
import { RowText } from '../ui/RowText'
import { Refusal } from '../ui/Refusal'
import { useAction } from '../ui/useAction'
import { useLoad } from '../ui/useLoad'

const needs: Record<string, string> = { exec: 'Local processes', host: 'SSH or local processes', http: 'HTTP' }

const handled = ({ artifactTypes = [], extensions = [], functions = [] }: Plugin) => [
  ...artifactTypes,
  ...extensions.map((extension) => `*.${extension}`),
  ...functions.map((name) => `$${name}`),
]

async function install(files: File[]) {
  const [manifest, code] = ['.json', '.wasm'].map((extension) => files.find(({ name }) => name.endsWith(extension)))
  if (!manifest || !code) throw new Error('Choose both of its files, plugin.json and plugin.wasm.')
  await installPlugin({ manifest: await manifest.text(), code: toBase64(await bytesOf(code)) })
}

export function Plugins({ administers }: { administers: boolean }) {
  const load = useLoad(listPlugins)
  const { run, busy, error } = useAction()
  const [doomed, setDoomed] = useState<string>()
  return (
    <section className="stack plugins">
      <div className="section-head">
        <h2>Plugins</h2>
        <span className="spacer" />
        {administers && (
          <FilePicker label="Install a plugin from its plugin.json and plugin.wasm" className="button" multiple onPick={(files) => run(() => install(files).then(load.reload))}>
            <Upload /> {busy ? 'Installing…' : 'Install a plugin'}
          </FilePicker>
        )}
      </div>
      <Refusal error={error} />
      <Loaded load={load}>
        {({ items }) => (
          <ul className="panel rows compact" aria-label="Plugins">
            {items.map((plugin) => (
              <li key={plugin.name}>
                <RowText name={plugin.name} note={plugin.description}>
                  {!plugin.builtin && <code>{handled(plugin).join(', ')}</code>}
                  {plugin.needs?.map((need) => (
                    <span key={need} className="pill tone-neutral">
                      {needs[need]}
                    </span>
                  ))}
                </RowText>
                {administers && !plugin.builtin && <IconButton icon={Trash2} label={`Remove plugin ${plugin.name}`} onClick={() => setDoomed(plugin.name)} />}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      {doomed && (
        <Confirm title={`Remove ${doomed}?`} action="Remove" danger onClose={() => setDoomed(undefined)} onConfirm={() => removePlugin(doomed).then(load.reload)}>
          <p>A deployment that uses it cannot be changed or deleted until it is installed again.</p>
        </Confirm>
      )}
    </section>
  )
}
