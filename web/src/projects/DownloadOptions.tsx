import { useState } from 'react'
import type { ArchiveKind } from '../api/projects'
import { Confirm } from '../ui/Dialog'
import { RadioList } from '../ui/RadioList'

const choices: { label: string; help: string; kind: ArchiveKind }[] = [
  { label: 'Compressed tarball (.tar.gz)', help: 'CSAR 2.0. Small, and can be read as a stream.', kind: { format: 'tar.gz' } },
  { label: 'Tarball (.tar)', help: 'CSAR 2.0. Quickest for images that are compressed already.', kind: { format: 'tar' } },
  { label: 'Zip (.zip)', help: 'CSAR 2.0. Opens anywhere.', kind: { format: 'zip' } },
  { label: 'Zip for older tools', help: 'CSAR 1.1, for tools that know only TOSCA 1.x.', kind: { format: 'zip', csarVersion: '1.1' } },
]

type Props = { download(kind?: ArchiveKind): Promise<void>; onClose(): void }

export function DownloadOptions({ download, onClose }: Props) {
  const [chosen, setChosen] = useState(choices[0])
  return (
    <Confirm title="Download as" action="Download" onConfirm={() => download(chosen?.kind)} onClose={onClose}>
      <RadioList options={choices} chosen={chosen} onChoose={setChosen} />
    </Confirm>
  )
}
