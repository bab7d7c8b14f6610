import {defineConfig} from 'vitest/config'

export default defineConfig({
  test: {include: ['test/clients/*.client.ts'], testTimeout: 240_000, hookTimeout: 240_000, reporters: ['verbose']}
})
