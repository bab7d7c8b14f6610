// For `node --import`: at the n-th of some calls, kills the process, fails from then on, or waits for a byte on descriptor 3.
import fs from 'node:fs'
import {systemError, watchWrites} from './faults.js'

const {calls, at, fault} = JSON.parse(process.env.FAULT)
let count = 0
watchWrites(process.cwd(), (call, path) => {
  if (!calls.includes(call) || path.startsWith(process.env.HOME) || ++count < at) return
  if (fault === 'kill') process.kill(process.pid, 'SIGKILL')
  else if (fault !== 'pause') throw systemError(fault)
  else if (count === at) {
    fs.writeSync(1, 'paused\n')
    fs.readSync(3, Buffer.alloc(1))
  }
})
