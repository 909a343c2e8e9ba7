/-!
The bytes that are hashed for a fingerprint or a reuse key, as in `internal/digest`, `internal/tree`
and `gate/internal/reuse`.

Left out: SHA-256 and HMAC themselves, and the sorting of files and of a context's fields.
-/
namespace Framing

abbrev Bytes := List UInt8

/-- The low `width` bytes of `n`, most significant first. Like Go's conversion, it wraps. -/
def bigEndian : (width n : Nat) → Bytes
  | 0, _ => []
  | width + 1, n => bigEndian width (n / 256) ++ [UInt8.ofNat n]

/-- `digest.Frame`. -/
def frame (field : Bytes) : Bytes := bigEndian 8 field.length ++ field

/-- What `digest.Of`, `Framer` and `Key.Of` hash. -/
def encode (fields : List Bytes) : Bytes := fields.flatMap frame

structure File where
  path : Bytes
  kind : Bytes
  sum : Bytes

def File.fields (file : File) : List Bytes := [file.path, file.kind, file.sum]

/-- What `Snapshot.Fingerprint` hashes. -/
def fingerprint (files : List File) : Bytes := encode (files.flatMap File.fields)

/-- One field of a reuse context. -/
structure Entry where
  name : Bytes
  value : Bytes

def Entry.fields (entry : Entry) : List Bytes := [entry.name, entry.value]

/-- "whole context". -/
def contextTag : Bytes := [119, 104, 111, 108, 101, 32, 99, 111, 110, 116, 101, 120, 116]

/-- What `Context.Digest` hashes when every field is known. -/
def reuseKey (context : List Entry) : Bytes := encode (contextTag :: context.flatMap Entry.fields)

end Framing
