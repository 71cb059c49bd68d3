import { run } from './wasi'

addEventListener('message', ({ data }: MessageEvent<{ module: WebAssembly.Module; request: string }>) => postMessage(run(data.module, data.request)))
postMessage('ready')
