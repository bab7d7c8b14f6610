import type {Change} from '../workspace/snapshot.js'

export interface ChangedFile {
  path: string
  action: 'create' | 'update' | 'link' | 'delete'
}

export function listChangedFiles(changes: Change[]): ChangedFile[] {
  return changes.map(({path, before, after}) => ({
    path,
    action: !after ? 'delete' : after.type === 'link' ? 'link' : before ? 'update' : 'create'
  }))
}
