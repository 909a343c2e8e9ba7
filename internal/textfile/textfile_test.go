package textfile_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/textfile"
)

func TestEveryEditorsFileReadsTheSame(t *testing.T) {
	for _, raw := range []string{
		"é\nb", "é\r\nb", "\uFEFFé\r\nb",
		"\xff\xfe\xe9\x00\r\x00\n\x00b\x00",
		"\xfe\xff\x00\xe9\x00\r\x00\n\x00b",
	} {
		text, err := textfile.Decode([]byte(raw), textfile.Config)
		require.NoError(t, err, "%q", raw)
		assert.Equal(t, "é\nb", string(text), "%q", raw)
	}
}

func TestOtherEncodingsAreRefused(t *testing.T) {
	const utf16 = "\xff\xfea\x00\r\x00\n\x00"
	for raw, cause := range map[string]string{
		"a\r\ncaf\xe9 noir":             "line 2 is in another encoding",
		"\uFEFFcaf\xe9 noir":            "line 1 is in another encoding",
		"caf\xc3":                       "line 1 is in another encoding",
		utf16[2:]:                       "line 1 has a NUL",
		"\xff\xfe\x00\x00a\x00\x00\x00": "line 1 has a NUL",
		"a\r\n" + utf16[2:]:             "line 2 has a NUL",
		utf16 + "bc\r\n":                "line 2 is not UTF-16",
		utf16 + "- RULE-2: bc.\n":       "line 2 is not UTF-16",
		utf16 + "b\r\n":                 "line 2 is not UTF-16",
		"\uFEFF\uFEFFa":                 "line 1 starts with a stray byte-order mark",
		"\uFEFFa\r\n\uFEFFb":            "line 2 starts with a stray byte-order mark",
	} {
		_, err := textfile.Decode([]byte(raw), textfile.Config)
		assert.Regexp(t, "^"+cause+".*; save it as UTF-8$", err, "%q", raw)
	}
}

func TestUTF16ThatEndsInTheByteOfALineFeedIsRead(t *testing.T) {
	for mark, text := range map[string]string{"\xff\xfe": "ਸਤ ਹਨ", "\xfe\xff": "天上"} {
		got, err := textfile.Decode(append([]byte(mark), textfile.EncodeLike([]byte(mark), text)...), textfile.Config)
		require.NoError(t, err)
		assert.Equal(t, text, string(got))
	}
}

func TestLooseRefusesNothing(t *testing.T) {
	assert.Equal(t, "\x00\xe9\n", string(textfile.Loose([]byte("\x00\xe9\r\n"))))
	assert.Equal(t, "a\x00b\uFFFD", string(textfile.Loose([]byte("\xff\xfea\x00\x00\x00b\x00c"))))
}

func TestAFilePastTheLimitIsNotRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "notes")
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	require.NoError(t, os.Truncate(path, 1<<30))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := textfile.Read(path, textfile.Config)
	runtime.ReadMemStats(&after)
	assert.True(t, textfile.IsTooLarge(err), err)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<20))

	_, err = textfile.Read("/dev/zero", textfile.Limit{Name: "notes", MiB: 1})
	assert.True(t, textfile.IsTooLarge(err), "a file that has no size and no end: %v", err)
}

func TestRead(t *testing.T) {
	path, limit := filepath.Join(t.TempDir(), "notes"), textfile.Limit{Name: "notes", MiB: 1}
	_, err := textfile.Read(path, limit)
	require.ErrorIs(t, err, fs.ErrNotExist)

	for _, content := range []string{"", "a", "\uFEFF" + strings.Repeat("é", 100_000), strings.Repeat("a", 1<<20)} {
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		text, err := textfile.Read(path, limit)
		require.NoError(t, err)
		assert.Equal(t, strings.TrimPrefix(content, "\uFEFF"), string(text))
	}

	require.NoError(t, os.Truncate(path, 1<<20+1))
	_, err = textfile.Read(path, limit)
	assert.EqualError(t, err, path+": larger than the notes limit of 1 MiB")
}
