package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/surety/surety/claims/handoff/internal/facts"
	"github.com/surety/surety/claims/handoff/internal/form"
	"github.com/surety/surety/claims/handoff/internal/glob"
	"github.com/surety/surety/internal/plain"
)

var commitID = regexp.MustCompile(`^[0-9a-f]{7,64}$`)

func short(commit string) string { return commit[:min(len(commit), 12)] }

func where(paths []string, keep func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !keep(path) })
}

func (j *judge) list(paths []string) string { return plain.List(redactAll(j.Policies, paths)) }

func (j *judge) paths(field form.Field) (all []string) {
	for _, item := range j.receipt.Of(field) {
		all = append(all, item.Paths...)
	}
	return all
}

// scope is what every statement about it is held against. It is worked out once, as a receipt may
// have such a statement for each changed file.
type scope struct {
	changed, present, ignored glob.Files
	// given is false if there is no accepted scope, or one that is only in words.
	given bool
	// strays are the changed files outside the accepted scope.
	strays []string
	// otherBase says that the receipt names a base which is not the diff's.
	otherBase bool
}

func (j *judge) readScope() {
	items, accepted := j.receipt.Of(form.Accepted), j.paths(form.Accepted)
	j.scope = scope{changed: glob.Among(j.Diff.Changed), present: glob.Among(j.Present), ignored: glob.Among(j.Ignored)}
	j.scope.given = len(items) > 0 && (len(accepted) > 0 || !slices.ContainsFunc(items, func(item form.Item) bool { return item.Vague }))
	j.scope.strays = j.scope.changed.Outside(accepted)
	j.scope.otherBase = slices.ContainsFunc(j.receipt.Of(form.Base), func(item form.Item) bool { return j.Commits[item.Value].Base != j.Diff.Base })
}

func (j *judge) scopeFault(detail string) ruling {
	if j.isTemplate() {
		return contradicted(detail).with(Incomplete)
	}
	return contradicted(detail)
}

// accepted rules on one part of the scope. What lies outside all parts is a statement of its own.
func (j *judge) accepted(item form.Item) ruling {
	switch {
	case !j.scope.given:
		return unsupported("it names no path, or makes an exception in words; list paths, and put exceptions under \"out of scope\"")
	case item.Vague:
		return taken("it names no path")
	case len(j.scope.strays) > 0:
		return taken("the scope as a whole does not hold the change")
	}
	return checked(fmt.Sprintf("it holds %d of %d changed files", len(j.scope.changed.Inside(item.Paths)), len(j.Diff.Changed)))
}

func (j *judge) excluded(item form.Item) ruling {
	switch changed := j.scope.changed.Inside(item.Paths); {
	case len(changed) > 0:
		return j.scopeFault("changed all the same: " + j.list(changed))
	case item.Vague:
		return taken("it names no path")
	case slices.ContainsFunc(item.Paths, func(path string) bool { return !glob.Valid(path) }):
		return unsupported("it is no path or glob within the checkout")
	}
	// A path that names nothing may be a word, or misspelt, so that no change to it is no evidence.
	absent := where(item.Paths, func(pattern string) bool { return len(j.scope.present.Inside([]string{pattern})) == 0 })
	for _, pattern := range absent {
		meant := []string{"**/" + pattern, strings.TrimPrefix(pattern, j.Top+"/"), strings.ReplaceAll(pattern, `\`, "/")}
		if changed := j.scope.changed.Inside(meant); len(changed) > 0 {
			return unsupported("it may mean " + j.list(changed) + ", which is changed; a path starts at the top of the checkout")
		}
	}
	if ignored := j.scope.ignored.Inside(item.Paths); len(ignored) > 0 {
		return taken("git ignores these, so no change to them shows: " + j.list(ignored))
	} else if len(absent) > 0 {
		return taken("no changed file matches, but the checkout has nothing at " + j.list(absent))
	}
	return checked("no file at these paths is changed")
}

// spelled is a changed file's name as a receipt lists it.
func (j *judge) spelled(path string) string {
	return strings.TrimSpace(plain.Line(j.Policies.Redact(path)))
}

func (j *judge) changed(item form.Item) ruling {
	if j.scope.otherBase {
		return taken("it is about another base")
	}
	if j.changes == nil {
		j.changes = set(j.Diff.Changed, j.spelled)
	}
	if unchanged := where(item.Paths, func(path string) bool { return !j.changes[j.spelled(path)] }); len(unchanged) > 0 {
		return contradicted("not changed: " + j.list(unchanged))
	}
	return checked("")
}

func set(paths []string, key func(string) string) map[string]bool {
	members := map[string]bool{}
	for _, path := range paths {
		members[key(path)] = true
	}
	return members
}

func (j *judge) base(item form.Item) ruling {
	switch base := j.Commits[item.Value].Base; {
	case base == j.Diff.Base && j.Wider == nil:
		return checked("")
	case base == j.Diff.Base:
		return j.narrowed()
	case j.Diff.Origin == facts.Flag:
		return taken("--base is used instead")
	case base == "":
		return unsupported("it names no commit that shares history with HEAD; fetch it, or pass --base")
	}
	return unsupported("the receipt has two bases")
}

// narrowed rules on a base that leaves out some of what the default one shows. That is its author's
// choice only while something remains, and what is left out would break no rule.
func (j *judge) narrowed() ruling {
	kept := set(j.Diff.Changed, func(path string) string { return path })
	omitted := where(j.Wider.Changed, func(path string) bool { return !kept[path] })
	detail := fmt.Sprintf("it is later than %s (%s)", short(j.Wider.Base), j.Wider.Origin)
	if len(omitted) > 0 {
		detail += ", and leaves out " + j.list(omitted)
	}
	files := glob.Among(omitted)
	strays := len(files.Inside(j.paths(form.Excluded))) > 0 || (j.scope.given && len(files.Outside(j.paths(form.Accepted))) > 0)
	breaches := slices.ContainsFunc(slices.Concat(omitted, j.Wider.Touched), j.Policies.Restricts) || j.Policies.Holds(j.Wider.Touched...) ||
		len(j.Wider.Secrets) > len(j.Diff.Secrets) || len(j.Wider.Unscanned) > len(j.Diff.Unscanned)
	if j.Diff.Empty() || strays || breaches {
		return unsupported(detail + "; say which base is meant with --base")
	}
	return taken(detail)
}

func (j *judge) subject(item form.Item) ruling {
	commit, known := j.Commits[item.Value]
	switch {
	case !commitID.MatchString(item.Value):
		return taken("")
	case !known || !commit.Alike:
		return unsupported("the evidence is about commit " + short(j.Head))
	case j.Dirty:
		return unsupported("the checkout has changes that this commit lacks")
	}
	return checked("")
}

// diff says what of the change the receipt does not account for.
func (j *judge) diff() {
	switch strays := j.scope.strays; {
	case j.scope.given && len(strays) > 0:
		j.say(form.Accepted, 0, "every changed file is in scope", j.scopeFault("changed outside it: "+j.list(strays)))
	case !slices.ContainsFunc(j.receipt.Items, func(item form.Item) bool { return item.Field == form.Accepted }):
		j.say(form.Accepted, 0, "none is given", taken("so no changed file was held against one"))
	}
	if len(j.receipt.Of(form.Changed)) > 0 && !j.scope.otherBase {
		listed := set(j.paths(form.Changed), j.spelled)
		if unlisted := where(j.Diff.Changed, func(path string) bool { return !listed[j.spelled(path)] }); len(unlisted) > 0 {
			j.say(form.Changed, 0, "the list is whole", contradicted("changed too: "+j.list(unlisted)))
		}
	}
	if j.Diff.Empty() {
		j.report.Warnings = append(j.report.Warnings, "the diff is empty, outputs of checks aside, so no work was held against a scope or a policy; if that is not meant, pass --base")
	}
	if j.Kept != "" {
		j.report.Warnings = append(j.report.Warnings, "the receipt counts as part of the input: only a .md, .markdown, .json or .txt file that is new, or was a receipt before, is left out")
	}
	if j.Moved {
		j.say(form.Changed, 0, "the files stood still", unsupported("they changed while they were read; check again"))
	}
}

func (j *judge) citations(item form.Item) ruling {
	r := taken("")
	var found []string
	for _, c := range item.Cites {
		file := j.Files[c.Path]
		_, deleted := slices.BinarySearch(j.Diff.Changed, file.Path)
		switch name := j.Policies.Redact(c.Path); {
		case !file.Exists && c.Doubtful:
		case !file.Exists && deleted && c.HasLines:
			return contradicted("the change deletes " + name + "; cite it without a line")
		case !file.Exists && !deleted:
			return contradicted("there is no " + name + " in the checkout; a path starts at its top")
		case c.HasLines && file.Lines < 0:
			r = unsupported("the lines of " + name + " could not be counted")
		case c.HasLines && (c.First < 1 || c.Last < c.First || c.Last > file.Lines):
			return contradicted(fmt.Sprintf("%s has no such line: its last is %d", name, file.Lines))
		case r.effect == "":
			found = slices.Compact(append(found, c.Path))
			r = checked("what it cites of " + j.list(found) + " exists; the rest is the author's word")
		}
	}
	return r
}
