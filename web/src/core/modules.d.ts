// Go's wasm_exec.js, which defines the global class Go.
declare module '@go-runtime'
