package policy

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxDepth bounds scripts within scripts.
const maxDepth = 16

// unknown stands for a word that only a running shell could tell.
const unknown = "\x00"

var (
	shells = []string{"sh", "bash", "dash", "ash", "ksh", "zsh"}
	// launchers run one of their arguments. Their options differ, so any argument is taken to be it.
	launchers = []string{
		"busybox", "builtin", "command", "doas", "exec", "flock", "ionice", "nice", "nohup", "npx",
		"setsid", "stdbuf", "sudo", "time", "timeout", "xargs", "bunx", "chroot", "chrt", "fakeroot", "parallel", "strace",
		"taskset", "unshare", "uvx", "watch", "xvfb-run",
	}
	// handsOver matches a program and the argument after which it is a launcher.
	handsOver    = regexp.MustCompile(`^(find -(exec|ok)(dir)?|python[\d.]* -m|go (tool|run)|(bun|bundle|conda|docker|hatch|micromamba|mise|npm|pdm|pipenv|pipx|pnpm|podman|poetry|uv|yarn) (run|exec|dlx|x))$`)
	shortOptions = regexp.MustCompile(`^-[A-Za-z]+$`)
	scriptOption = regexp.MustCompile(`^-[A-Za-z]*c[A-Za-z]*$`)
	// envValued are the options of env that take the next argument.
	envValued = regexp.MustCompile(`^(-[iv0]*[uCPa]|--unset|--chdir|--argv0)$`)
	envSplit  = regexp.MustCompile(`^(-[iv0]*S|--split-string=?)`)
)

// Blocked returns the blocked tools that a command runs. It is not sure if the command computes the
// name of a program, or gives a shell a script that cannot be read.
func (s Set) Blocked(argv []string) (tools []string, sure bool) {
	return s.blocked(func(c *calls) { c.command(argv, 0) })
}

// BlockedInScript is [Set.Blocked] for a command line.
func (s Set) BlockedInScript(script string) (tools []string, sure bool) {
	return s.blocked(func(c *calls) { c.script(script, 0) })
}

// BlocksTools reports whether there is a blocked tool.
func (s Set) BlocksTools() bool {
	return slices.ContainsFunc(s, func(p Policy) bool { return len(p.BlockedTools) > 0 })
}

func (s Set) blocked(find func(*calls)) (tools []string, sure bool) {
	tools = s.All(func(p Policy) []string { return p.BlockedTools })
	if len(tools) == 0 {
		return nil, true
	}
	c := calls{seen: map[string]bool{}}
	find(&c)
	return slices.DeleteFunc(tools, func(tool string) bool {
		return !slices.ContainsFunc(c.found, func(argv []string) bool { return runs(argv, strings.Fields(tool)) })
	}), !c.unsure
}

// runs reports whether argv starts the tool's program, with the tool's other words in order among its arguments.
// Short options count in any order and grouping, so that -rf is also -f -r.
func runs(argv, tool []string) bool {
	if program, want := path.Base(argv[0]), path.Base(tool[0]); program != want && !strings.HasPrefix(program, want+"@") {
		return false
	}
	given := strings.Join(slices.DeleteFunc(slices.Clone(argv[1:]), func(arg string) bool { return !shortOptions.MatchString(arg) }), "")
	rest := slices.DeleteFunc(slices.Clone(tool[1:]), func(word string) bool {
		// A longer word is an option's name, as in find -delete.
		return len(word) <= len("-abc") && shortOptions.MatchString(word) && strings.Trim(word, given) == ""
	})
	for _, arg := range argv[1:] {
		if len(rest) > 0 && (arg == rest[0] || strings.HasPrefix(arg, rest[0]+"=")) {
			rest = rest[1:]
		}
	}
	return len(rest) == 0
}

// calls gathers every argv that a command may start.
type calls struct {
	found  [][]string
	unsure bool
	// seen keeps launchers of launchers from costing exponential time.
	seen map[string]bool
}

func (c *calls) command(argv []string, depth int) {
	key := strings.Join(argv, "\x01")
	if len(argv) == 0 || c.seen[key] {
		return
	}
	c.seen[key], c.found = true, append(c.found, argv)
	switch name, args := path.Base(argv[0]), argv[1:]; {
	case strings.Contains(name, unknown) || depth > maxDepth:
		c.unsure = true
	case name == "env":
		c.env(args, depth+1)
	case name == "eval":
		c.script(strings.Join(args, " "), depth+1)
	case name == "command" && len(args) > 0 && strings.EqualFold(args[0], "-v"):
	case slices.Contains(launchers, name) || slices.ContainsFunc(args, func(arg string) bool { return handsOver.MatchString(name + " " + arg) }):
		for i := range args {
			c.command(args[i:], depth+1)
		}
	case slices.Contains(shells, name) && slices.ContainsFunc(args, scriptOption.MatchString):
		// What follows the script are its parameters, which it may run.
		for _, arg := range args[slices.IndexFunc(args, scriptOption.MatchString)+1:] {
			c.script(arg, depth+1)
		}
	case slices.Contains(shells, name):
		c.unsure = true // its script is in a file, or comes on stdin
	}
}

func (c *calls) env(args []string, depth int) {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case envSplit.MatchString(arg):
			c.script("env "+envSplit.ReplaceAllString(arg, "")+" "+strings.Join(args[i+1:], " "), depth)
			return
		case envValued.MatchString(arg):
			i++
		case !strings.HasPrefix(arg, "-") && !strings.Contains(arg, "="):
			c.command(args[i:], depth)
			return
		}
	}
}

func (c *calls) script(script string, depth int) {
	c.unsure = c.unsure || strings.Contains(script, unknown)
	file, err := syntax.NewParser().Parse(strings.NewReader(strings.ReplaceAll(script, unknown, "_")), "")
	if err != nil {
		c.unsure = true
		c.command(strings.Fields(script), depth)
		return
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok {
			argv := make([]string, len(call.Args))
			for i, word := range call.Args {
				argv[i] = literal(word.Parts)
			}
			c.command(argv, depth)
		}
		return true
	})
}

// literal is a word without its quotes, and with [unknown] for each expansion.
func literal(parts []syntax.WordPart) string {
	var word strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			word.WriteString(escaped.ReplaceAllString(part.Value, "$1"))
		case *syntax.DblQuoted:
			word.WriteString(literal(part.Parts))
		case *syntax.SglQuoted:
			if word.WriteString(part.Value); part.Dollar && strings.Contains(part.Value, `\`) {
				word.WriteString(unknown)
			}
		default:
			word.WriteString(unknown)
		}
	}
	return word.String()
}

var escaped = regexp.MustCompile(`\\(.)`)
