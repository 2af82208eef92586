/** The WebAssembly, in base 64. The build writes it, so that no bundler need be told of an asset. */
export const binary: string;
