package gobuild

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// command is what a check's argv says about its build.
type command struct {
	// program is the go to ask, and dir its -C.
	program, dir string
	// direct says that argv is `go test` itself. Only then are there flags and patterns.
	direct bool
	// flags are those that choose files, each in one word.
	flags, patterns []string
}

var goProgram = regexp.MustCompile(`^go(tip|1\.[0-9a-z.]+)?$`)

// The flags of `go test`, by whether they take a value. Any other is the test binary's.
var (
	switches = strings.Fields(`a artifacts asan benchmem buildvcs c cover failfast fullpath json linkshared modcacherw
		msan n race short trimpath v work x`)
	options = strings.Fields(`C asmflags bench benchtime blockprofile blockprofilerate buildmode compiler count covermode
		coverpkg coverprofile cpu cpuprofile debug-actiongraph debug-runtime-trace debug-trace exec fuzz fuzzminimizetime
		fuzztime gccgoflags gcflags installsuffix ldflags list memprofile memprofilerate mod modfile mutexprofile
		mutexprofilefraction o outputdir overlay p parallel pgo pkgdir run shuffle skip tags timeout toolexec trace vet`)
	choosesFiles = strings.Fields(`asan compiler mod modfile msan overlay race tags`)
)

func cutFlag(word string) (name, value string, hasValue bool) {
	return strings.Cut(strings.TrimPrefix(strings.TrimPrefix(word, "-"), "-"), "=")
}

func isFlag(word string) bool { return len(word) > 1 && word[0] == '-' }

func parseCommand(argv []string) command {
	if !goProgram.MatchString(filepath.Base(argv[0])) {
		return command{program: "go"}
	}
	c := command{program: argv[0]}
	args := c.takeDir(argv[1:])
	if c.direct = len(args) > 0 && args[0] == "test"; c.direct {
		c.takeTestArgs(c.takeDir(args[1:]))
	}
	return c
}

func (c *command) takeDir(args []string) []string {
	if len(args) == 0 || !isFlag(args[0]) {
		return args
	}
	switch name, value, hasValue := cutFlag(args[0]); {
	case name == "C" && hasValue:
		c.dir = value
		return args[1:]
	case name == "C" && len(args) > 1:
		c.dir = args[1]
		return args[2:]
	}
	return args
}

// takeTestArgs follows `go test`: the packages are one run of words, which an unknown flag rules
// out, and Go's own flags count on either side, up to a word that can only be the test binary's.
func (c *command) takeTestArgs(args []string) {
	closed, mayBeValue := false, false
	for i := 0; i < len(args) && !slices.Contains([]string{"--", "-args", "--args"}, args[i]); i++ {
		word, afterUnknown := args[i], mayBeValue
		mayBeValue = false
		if !isFlag(word) {
			if !closed {
				c.patterns = append(c.patterns, word)
			} else if !afterUnknown {
				return
			}
			continue
		}
		name, _, hasValue := cutFlag(word)
		short := strings.TrimPrefix(name, "test.")
		known := slices.Contains(switches, short) || slices.Contains(options, short)
		closed, mayBeValue = closed || !known || len(c.patterns) > 0, !known && !hasValue
		if slices.Contains(options, short) && !hasValue && i+1 < len(args) {
			i++
			word += "=" + args[i]
		}
		if slices.Contains(choosesFiles, name) {
			c.flags = append(c.flags, word)
		}
	}
}

// flag is the value that counts: the last in argv, or else in GOFLAGS.
func (c command) flag(goFlags, name string) string {
	for _, word := range slices.Backward(append(SplitFlags(goFlags), c.flags...)) {
		if is, value, _ := cutFlag(word); is == name {
			return value
		}
	}
	return ""
}

var goFlag = regexp.MustCompile(`'([^']*)'|"([^"]*)"|([^ \t\r\n]+)`)

// SplitFlags splits GOFLAGS as Go does: quotes count only around a whole flag.
func SplitFlags(text string) []string {
	var flags []string
	for _, match := range goFlag.FindAllStringSubmatch(text, -1) {
		flags = append(flags, match[1]+match[2]+match[3])
	}
	return flags
}
