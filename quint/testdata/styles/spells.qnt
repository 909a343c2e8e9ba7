// Helpers in the manner of Quint's "spells": polymorphic, and often folds over sets.
module spells {
  type Option[a] = Some(a) | None

  pure def require(condition: bool): bool = condition
  pure def max(i: int, j: int): int = if (i > j) i else j
  pure def min(i: int, j: int): int = if (i < j) i else j
  pure def setRemove(s: Set[a], elem: a): Set[a] = s.exclude(Set(elem))
  pure def has(m: a -> b, key: a): bool = m.keys().contains(key)
  pure def getOrElse(m: a -> b, key: a, default: b): b = if (m.has(key)) m.get(key) else default
  pure def mapRemove(m: a -> b, key: a): a -> b = m.keys().setRemove(key).mapBy(k => m.get(k))
  pure def sumValues(m: a -> int): int = m.keys().fold(0, (sum, k) => sum + m.get(k))
  pure def unwrapOr(o: Option[a], default: a): a = match o { | Some(v) => v | None => default }
  pure def optionMap(o: Option[a], f: a => b): Option[b] = match o { | Some(v) => Some(f(v)) | None => None }

  // These two depend on the order of the set.
  pure def toList(s: Set[a]): List[a] = s.fold([], (l, e) => l.append(e))
  pure def find(s: Set[a], f: a => bool): Option[a] = s.fold(None, (found, e) => if (f(e)) Some(e) else found)
}
