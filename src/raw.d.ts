/** A template that is shipped as text: vitest and the build both understand the suffix. */
declare module '*?raw' {
  const text: string
  export default text
}
