import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { constants } from 'node:zlib'
import react from '@vitejs/plugin-react'
import { defineConfig, type Plugin } from 'vite'
import { compression, defineAlgorithm } from 'vite-plugin-compression2'

const goRoot = execFileSync('go', ['env', 'GOROOT'], { encoding: 'utf8' }).trim()

// The best quality, 11, is for releases: it is too slow for every build.
const brotliQuality = Number(process.env.BROTLI_QUALITY ?? 5)

/** Writes the service worker, with the list of the files that it keeps. */
const serviceWorker: Plugin = {
  name: 'service-worker',
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      const files = JSON.stringify(['.', 'icon.svg', ...Object.keys(bundle).filter((name) => /^assets\/.*(?<!\.br|\.gz)$/.test(name))].sort())
      const version = createHash('sha256').update(files).digest('hex').slice(0, 16)
      const code = readFileSync(resolve(import.meta.dirname, 'src/site/service-worker.js'), 'utf8')
      this.emitFile({ type: 'asset', fileName: 'service-worker.js', source: `const version = '${version}'\nconst files = ${files}\n\n${code}` })
    },
  },
}

// The mode "site" builds the static site, which needs no server.
export default defineConfig(({ mode }) => ({
  base: './',
  plugins: [
    react(),
    serviceWorker,
    // A static host has its own way to compress.
    mode !== 'site' && compression({
      include: /\.(html|js|css|svg|wasm)$/,
      algorithms: [
        defineAlgorithm('gzip', { level: 6 }),
        defineAlgorithm('brotliCompress', { params: { [constants.BROTLI_PARAM_QUALITY]: brotliQuality, [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS } }),
      ],
    }),
  ],
  resolve: {
    alias: {
      // Go's glue code must come from the toolchain that built the core.
      '@go-runtime': resolve(goRoot, 'lib/wasm/wasm_exec.js'),
      '@bin': resolve(import.meta.dirname, '../bin'),
    },
  },
  worker: { format: 'es' },
  build: {
    outDir: mode === 'site' ? '../bin/site' : 'dist/app',
    emptyOutDir: true,
    assetsInlineLimit: 0, // the content security policy allows no data: fonts
    reportCompressedSize: false,
    // Left alone, each icon and helper that two pages share would be a request of its own.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'common', test: /lucide-react|src\/(api|ui|core|project)\//, minShareCount: 2 }] } } },
  },
}))
