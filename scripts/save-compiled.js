// Runs the command that it is given, and then saves the code that V8 compiled for it.
import {writeFileSync} from 'node:fs'
import v8 from 'node:v8'
import {cacheFile, start} from '../bin/start.js'

// V8 takes the code only under the flags that it was saved with, and a run changes those after it has started.
v8.setFlagsFromString = () => {}
const script = start(Buffer.alloc(0))
process.on('exit', () => writeFileSync(cacheFile, script.createCachedData()))
