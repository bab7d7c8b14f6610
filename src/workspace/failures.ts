import {describeError} from '../refusal.js'

const causes: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'a file stands where a folder should be',
  EISDIR: 'it is a folder',
  EEXIST: 'something of that name exists already',
  EIO: 'the disk reports an error',
  EBUSY: 'another program is using it',
  EACCES: 'permission is denied',
  EPERM: 'the operation is not permitted',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is larger than the system allows',
  ELOOP: 'its links go in a circle',
  ENAMETOOLONG: 'the name is too long'
}

export function readErrorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code
}

/** A system error in plain words. */
export function describeFailure(error: unknown): string {
  return causes[readErrorCode(error) ?? ''] ?? describeError(error)
}
