import { createElement } from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { Poster, type PosterProps } from './Poster'

/** Browsers refuse larger bitmaps. */
const longestSide = 16_000
const mostPixels = 64e6

/** Downloads the picture as a file that needs nothing else to be shown. */
export async function exportPicture(title: string, format: 'svg' | 'png', picture: Omit<PosterProps, 'title'>) {
  const holder = document.createElement('div')
  const root = createRoot(holder)
  flushSync(() => root.render(createElement(Poster, { title, ...picture })))
  const svg = new XMLSerializer().serializeToString(holder.firstChild!)
  root.unmount()
  const href = URL.createObjectURL(format === 'svg' ? new Blob([svg], { type: 'image/svg+xml' }) : await rasterize(svg))
  Object.assign(document.createElement('a'), { href, download: `${title}.${format}` }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

function rasterize(svg: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` })
  return image.decode().then(() => {
    const { width, height } = image
    const scale = Math.min(2, longestSide / Math.max(width, height), Math.sqrt(mostPixels / (width * height)))
    const bitmap = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale))
    bitmap.getContext('2d')!.drawImage(image, 0, 0, bitmap.width, bitmap.height)
    return bitmap.convertToBlob()
  })
}
