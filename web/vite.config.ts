import { execFileSync } from 'node:child_process'
import { resolve } from 'node:path'
import { constants } from 'node:zlib'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'
import { compression, defineAlgorithm } from 'vite-plugin-compression2'

const goRoot = execFileSync('go', ['env', 'GOROOT'], { encoding: 'utf8' }).trim()

// The best quality, 11, is for releases: it is too slow for every build.
const brotliQuality = Number(process.env.BROTLI_QUALITY ?? 5)

export default defineConfig({
  base: './',
  plugins: [
    react(),
    compression({
      include: /\.(html|js|css|svg|wasm)$/,
      algorithms: [
        defineAlgorithm('gzip', { level: 6 }),
        defineAlgorithm('brotliCompress', { params: { [constants.BROTLI_PARAM_QUALITY]: brotliQuality } }),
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
    outDir: 'dist/app',
    assetsInlineLimit: 0, // the content security policy allows no data: fonts
    reportCompressedSize: false,
  },
})
