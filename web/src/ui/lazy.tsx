import type { ComponentType, ReactNode } from 'react'
import { Failure, Loading } from './Loaded'
import { useLoad } from './useLoad'

/** Loads a component when it is first shown. React's own lazy would hold it back until its fallback has stood for 300 ms. */
export function lazy<Props extends object>(load: () => Promise<{ default: ComponentType<Props> }>, meanwhile: ReactNode = <Loading />) {
  const loaded: { default?: ComponentType<Props> } = {}
  const fetchModule = async () => Object.assign(loaded, { default: (await load()).default })
  return function Lazy(props: Props) {
    const { error } = useLoad(fetchModule)
    // A browser does not fetch a module again that has failed, and a newer version of the page names other files.
    if (error) return meanwhile && <Failure error={error} retry={() => location.reload()} />
    return loaded.default ? <loaded.default {...props} /> : meanwhile
  }
}
