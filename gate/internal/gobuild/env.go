package gobuild

import (
	"regexp"
	"strings"
)

// closed holds, for the variables that have them, the values that cannot be a secret. Go prints
// whatever a variable is set to, so the name alone is no guarantee.
var closed = map[string]*regexp.Regexp{
	"GOOS":         oneOf(`aix|android|darwin|dragonfly|freebsd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|windows`),
	"GOARCH":       oneOf(`386|amd64|arm|arm64|loong64|mips(64)?(le)?|ppc64(le)?|riscv64|s390x|wasm`),
	"GO386":        oneOf(`sse2|softfloat`),
	"GOAMD64":      oneOf(`v\d`),
	"GOARM":        oneOf(`\d(,(soft|hard)float)?`),
	"GOARM64":      oneOf(`v\d\.\d(,lse|,crypto)*`),
	"GOMIPS":       oneOf(`(soft|hard)float`),
	"GOMIPS64":     oneOf(`(soft|hard)float`),
	"GOPPC64":      oneOf(`power\d\d?`),
	"GORISCV64":    oneOf(`rva\d\du64`),
	"GOWASM":       oneOf(`(,?(satconv|signext))+`),
	"GOVERSION":    oneOf(release),
	"GOTOOLCHAIN":  oneOf(`(auto|local|path|` + release + `)(\+auto|\+path)?`),
	"GOFIPS140":    oneOf(`off|latest|inprocess|certified|v\d\.\d\d?\.\d\d?`),
	"GO111MODULE":  oneOf(`on|off|auto`),
	"GOWORK":       oneOf(`off`),
	"CGO_ENABLED":  oneOf(`0|1`),
	"CC":           oneOf(`cc|gcc|clang`),
	"CXX":          oneOf(`c\+\+|g\+\+|clang\+\+`),
	"GOEXPERIMENT": oneOf(`none`),
}

const release = `go1\.\d\d?(\.\d\d?|rc\d|beta\d)?`

func oneOf(values string) *regexp.Regexp { return regexp.MustCompile(`^(` + values + `)$`) }

// freeForm are the other variables that affect a build. Those that only say where to fetch or cache
// do not, and GOGCCFLAGS is new on every call.
var freeForm = strings.Fields(`GOFLAGS GODEBUG GOROOT GOPATH GO_EXTLINK_ENABLED GCCGO AR FC PKG_CONFIG
	CGO_CFLAGS CGO_CPPFLAGS CGO_CXXFLAGS CGO_FFLAGS CGO_LDFLAGS`)
