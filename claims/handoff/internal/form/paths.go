package form

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Citation is a file, and perhaps some of its lines.
type Citation struct {
	Path string
	// First and Last are its lines, if HasLines.
	First, Last int
	HasLines    bool
	// Doubtful says that it may be something else, such as a host and its port. It counts only if the file exists.
	Doubtful bool
}

// aPath is a code span, or a word with a slash or a dot in it.
const aPath = "(\x01[^\x02]*\x02|[^\\s,;()]*[/.][^\\s,;()]*)"

var (
	separators = regexp.MustCompile(`[,;](\s|$)|\s(and|&)\s`)
	aside      = regexp.MustCompile(`\s\([^()]*\)`)
	pathLike   = regexp.MustCompile(`[/*]|\.[A-Za-z]`)
	exception  = regexp.MustCompile(`(?i)(^|[\s(])(except|excluding|excludes|not|no|but|without|outside|apart from|other than|leaving|never|minus|excl\.)\s|\s(untouched|unchanged|excluded)\b`)
	// spared is what an out-of-scope entry excepts, and so does not exclude.
	spared = regexp.MustCompile(`(?i)(^|[\s(])(except|outside|apart from|other than|besides)( of| for)? ` + aPath + `( (and|or) ` + aPath + `)*`)
	link   = regexp.MustCompile(`\[[^\[\]]*\]\(([^()\s]+)\)`)

	word      = regexp.MustCompile("\x01[^\x02]*\x02|[^\\s\x01\"'()\\[\\]<>,;]+")
	lineAfter = regexp.MustCompile("(\x02?)(?:,? \\(?(?:at )?lines? )(\\d+(?:[-–]\\d+)?)|(\x02):(\\d+(?:[-–]\\d+)?)")
	cited     = regexp.MustCompile(`^(.*?\pL.*?)(?::L?|#L)(\d+)(?:[-–]L?(\d+)|:\d+)?(?::.*)?$`)
	fileName  = regexp.MustCompile(`\.[A-Za-z]\w*$|[A-Za-z]file$`)
	// These tell a file's name from one in code, such as store.Open or json.loads.
	exported  = regexp.MustCompile(`\.[A-Z][a-z]\w*$`)
	usualName = regexp.MustCompile(`\.(c|cc|cfg|conf|cpp|cs|css|ex|go|h|hpp|html|ini|java|js|json|jsx|kt|lean|lua|md|mjs|mod|php|proto|py|rb|rs|rst|scala|sh|sql|swift|tf|tla|toml|ts|tsx|txt|vue|xml|ya?ml|zig)$`)
	// furtherLines follow a citation's first, as in a.go:3,7 and "a.go lines 3 and 7".
	furtherLines = regexp.MustCompile("((?::L?|#L)\\d+(?:[-–]L?\\d+)?\x02?)((?:,\\d+(?:[-–]\\d+)?)+|(?:(?:,? and |, )\\d+(?:[-–]\\d+)?)+(?:$|[,.;:)]| [-–—(]))")
	lineRange    = regexp.MustCompile(`\d+(?:[-–]\d+)?`)
	// denial may say of a file that it is not there.
	denial = regexp.MustCompile(`(?i)^(no|never|without|missing|lacks)$`)
	host   = regexp.MustCompile(`://|^[\w-]+(\.[\w-]+)*\.(com|org|net|io|dev|local|internal)($|/)`)
)

// denialReach is how many words before a file's name may deny it.
const denialReach = 2

// further is a character that no text of a receipt holds.
const further = "\x00"

// paths finds the paths in a scope: each code span, each list entry of one word, and each word that
// looks like one. An exception in words would turn what it excepts into scope, so it accepts nothing.
func paths(marked string, accepting bool) (found []string, vague bool) {
	if strings.Contains(codeSpan.ReplaceAllString(marked, ""), "](") {
		marked = link.ReplaceAllString(marked, "$1")
	}
	if !accepting {
		marked = spared.ReplaceAllString(marked, " but some")
	}
	prose := codeSpan.ReplaceAllString(marked, " \x00 ")
	if accepting && exception.MatchString(prose) {
		return nil, true
	}
	for _, span := range codeSpan.FindAllStringSubmatch(marked, -1) {
		found = append(found, span[1])
	}
	for _, entry := range separators.Split(aside.ReplaceAllString(prose, ""), -1) {
		words := strings.Fields(entry)
		for _, text := range words {
			if text = strings.Trim(text, `"':`); text != "." {
				text = strings.TrimSuffix(text, ".")
			}
			alone := len(words) == 1 && text != "\x00"
			switch {
			case !alone && (!pathLike.MatchString(text) || strings.Trim(text, "/*") == ""):
			case strings.Contains(text, "{"):
				found = append(found, text)
			default:
				found = append(found, strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' })...)
			}
		}
	}
	return found, len(found) == 0
}

// citations finds each file that is cited with a line. Without one, a file counts only where it
// leads the text, unless anywhere is set: a finding may well name a file to say that it is missing.
func citations(marked string, anywhere bool) (found []Citation) {
	// Further lines are joined to their citation, so that they stay within its word.
	marked = furtherLines.ReplaceAllStringFunc(lineAfter.ReplaceAllString(marked, ":$2$4$1$3"), func(text string) string {
		parts := furtherLines.FindStringSubmatch(text)
		first, span := strings.CutSuffix(parts[1], closes)
		joined := strings.Join(append([]string{first}, lineRange.FindAllString(parts[2], -1)...), further)
		if span {
			joined += closes
		}
		return joined + " "
	})
	words := word.FindAllString(strings.ReplaceAll(marked, " "+closes, closes), -1)
	for i, text := range words {
		code := strings.HasPrefix(text, opens)
		text = strings.TrimRight(strings.Trim(withoutMarks.Replace(text), "*"), ".:!?*")
		text, more, _ := strings.Cut(text, further)
		c := cite(text)
		named, nested := fileName.MatchString(c.Path), strings.Contains(c.Path, "/")
		switch {
		case strings.Contains(text, "://") || strings.Contains(c.Path, "*") || strings.Contains(c.Path, "..."):
		case c.HasLines:
			c.Doubtful = (!named && !nested) || host.MatchString(c.Path)
			found = append(found, c)
			for _, lines := range lineRange.FindAllString(more, -1) {
				next := cite(c.Path + ":" + lines)
				next.Doubtful = c.Doubtful
				found = append(found, next)
			}
		case !named || host.MatchString(c.Path) || strings.Contains(c.Path, " "):
		case (nested && (anywhere || i == 0)) || (i == 0 && strings.Contains(c.Path, ".") && (code || len(words) == 1)):
			inCode := exported.MatchString(c.Path) || (!nested && code && !usualName.MatchString(c.Path))
			c.Doubtful = inCode || slices.ContainsFunc(words[max(0, i-denialReach):i], denial.MatchString)
			found = append(found, c)
		}
	}
	return found
}

// cite reads PATH, PATH:LINE, PATH:FIRST-LAST, PATH:LINE:COLUMN or PATH#LLINE.
func cite(text string) Citation {
	parts := cited.FindStringSubmatch(text)
	if parts == nil {
		return Citation{Path: text}
	}
	// A number that is too large becomes the largest, which no file has.
	first, _ := strconv.Atoi(parts[2])
	last, _ := strconv.Atoi(cmp.Or(parts[3], parts[2]))
	return Citation{Path: parts[1], First: first, Last: last, HasLines: true}
}
