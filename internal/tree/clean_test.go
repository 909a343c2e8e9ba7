package tree_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each case ends clean. Its bad twin follows: one letter of the named file changes.
func TestCleanCheckouts(t *testing.T) {
	t.Parallel()
	converted := func(attributes, sign string) func(*testing.T) (fixture, string) {
		return func(t *testing.T) (fixture, string) {
			f := committed(t)
			f.Write("a.txt", "one\n$Id$\n")
			f.Commit()
			f.Write(".gitattributes", "a.txt "+attributes+"\n")
			f.again("a.txt")
			f.Commit()
			require.Contains(t, f.Read("a.txt"), sign)
			return f, "a.txt"
		}
	}
	for name, build := range map[string]func(*testing.T) (fixture, string){
		"plain":                 func(t *testing.T) (fixture, string) { return committed(t), "dir/sub/c.txt" },
		"SHA-256":               func(t *testing.T) (fixture, string) { return committed(t, "--object-format=sha256"), "a.txt" },
		"eol=crlf":              converted("text eol=crlf", "\r\n"),
		"ident":                 converted("ident", "$Id: "),
		"working-tree-encoding": converted("working-tree-encoding=UTF-16LE", "o\x00"),
		"linked worktree": func(t *testing.T) (fixture, string) {
			f := committed(t)
			linked := at(t, t.TempDir())
			f.Git("worktree", "add", "--detach", linked.Dir)
			f.Write("a.txt", "the main worktree moves on")
			f.Commit()
			return linked, "a.txt"
		},
		"core.autocrlf in SHA-256": func(t *testing.T) (fixture, string) {
			f := committed(t, "--object-format=sha256")
			f.Git("config", "core.autocrlf", "true")
			f.again("a.txt")
			require.Equal(t, "one\r\ntwo\r\n", f.Read("a.txt"))
			return f, "a.txt"
		},
		"CRLF normalised by the commit": func(t *testing.T) (fixture, string) {
			f := committed(t)
			f.Write(".gitattributes", "* text=auto\n")
			f.Write("dos.txt", "one\r\n")
			f.Commit()
			f.Git("config", "core.safecrlf", "true")
			return f, "dos.txt"
		},
		"CRLF committed before text=auto": func(t *testing.T) (fixture, string) {
			f := committed(t)
			f.Write("dos.txt", "one\r\n")
			f.Commit()
			f.Write(".gitattributes", "* text=auto\n")
			f.Commit()
			require.Equal(t, "one\r", f.Git("cat-file", "blob", "HEAD:dos.txt"))
			return f, "dos.txt"
		},
		"core.fileMode=false": func(t *testing.T) (fixture, string) {
			f := committed(t)
			f.Git("config", "core.fileMode", "false")
			f.chmod("a.txt", 0o755)
			f.chmod("run.sh", 0o644)
			return f, "a.txt"
		},
		"core.symlinks=false": func(t *testing.T) (fixture, string) {
			f := committed(t)
			f.Symlink("to", "nowhere")
			f.Commit()
			f.Git("config", "core.symlinks", "false")
			f.again("to")
			require.Equal(t, "nowhere", f.Read("to"))
			return f, "to"
		},
		"odd names, raw and converted": func(t *testing.T) (fixture, string) {
			f := committed(t)
			f.Write(".gitattributes", "*.dos text eol=crlf\n")
			names := list("new\nline", `"quote`, `back\slash`, "tab\t", "cr\r", " space", "-dash", ":(top)*", "é/ü", "dir.x", "dir0")
			if runtime.GOOS == "linux" { // macOS refuses such names.
				names = append(names, "\xff/\xfe")
			}
			for _, name := range names {
				f.Write(name, "one\n")
				f.Write(name+".dos", "one\r\n")
			}
			f.Commit()
			return f, "new\nline.dos"
		},
		"empty and large files, ignored files, odd links": func(t *testing.T) (fixture, string) {
			f := committed(t)
			f.Write("empty", "")
			f.Write("one buffer", strings.Repeat("x", 64<<10))
			f.Write("large", strings.Repeat("x", 200<<10)+"o")
			f.Write(".gitignore", "*.log\n")
			f.Write("build.log", "ignored")
			f.Symlink("loop", "loop")
			f.Symlink("to dir", "dir")
			f.Commit()
			return f, "large"
		},
		"a filter attribute with no driver": func(t *testing.T) (fixture, string) {
			f := committed(t)
			f.Write(".gitattributes", "* filter=missing\n")
			f.Commit()
			f.Git("config", "filter.unused.clean", "false")
			return f, "a.txt"
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f, victim := build(t)
			s := f.checkout()
			assert.Equal(t, findings{}, findingsOf(s))
			assert.Equal(t, f.Head(), s.Head)
			assert.Equal(t, strings.Count(f.Git("ls-files", "-z"), "\x00"), s.Count)

			f.sneak(victim, strings.Replace(f.Read(victim), "o", "0", 1))
			assert.Equal(t, findings{Mismatched: list(victim)}, findingsOf(f.checkout()))
		})
	}
}
