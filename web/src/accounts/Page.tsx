import { type ReactNode, useEffect } from 'react'
import { Link, useLocation } from 'wouter'
import { AccountButton, Navigation } from './Navigation'
import { NoTeamNotice } from './TeamChoice'
import { ThemeButton } from '../ui/ThemeButton'

export function Logo() {
  return <img src="icon.svg" alt="" width={22} height={22} />
}

/** The frame of every page but the studio. */
export function Page({ title, narrow, children }: { title: string; narrow?: boolean; children: ReactNode }) {
  const [location] = useLocation()
  useEffect(() => void scrollTo(0, 0), [location])
  return (
    <>
      <title>{`${title} · Libretto`}</title>
      <header className="bar">
        <Link href="/" className="brand" aria-label="Libretto">
          <Logo />
          <span>Libretto</span>
        </Link>
        <Navigation />
        <span className="spacer" />
        <ThemeButton />
        <AccountButton />
      </header>
      <main className={narrow ? 'page narrow' : 'page'}>
        <NoTeamNotice />
        {children}
      </main>
    </>
  )
}

type HeadingProps = { title: string; beside?: ReactNode; note?: ReactNode; children?: ReactNode }

export function Heading({ title, beside, note, children }: HeadingProps) {
  return (
    <div className="heading">
      <div>
        <div className="heading-line">
          <h1>{title}</h1>
          {beside}
        </div>
        {note && <p>{note}</p>}
      </div>
      <div className="actions">{children}</div>
    </div>
  )
}
