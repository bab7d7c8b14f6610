/** What one run has worked out already. A snapshot carries one, so nothing outlives the run. */
export class Cache {
  private readonly results = new Map<unknown, Map<unknown, unknown>>()

  /** The result of a pure function, computed once for each key. Callers share it and must not change it. */
  get<K, V>(compute: (key: K, cache: Cache) => V, key: K): V {
    const known = this.results.get(compute) ?? new Map<unknown, unknown>()
    this.results.set(compute, known)
    if (!known.has(key)) known.set(key, compute(key, this))
    return known.get(key) as V
  }
}
