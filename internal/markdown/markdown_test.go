package markdown_test

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/surety/surety/internal/markdown"
	"github.com/surety/surety/seeds"
)

var tag = regexp.MustCompile(`<[^>]*>`)

// render gives the tags and the text that a reader gets.
func render(text, code string) (tags, shown string) {
	var b markdown.Builder
	b.Block("### %s", text)
	b.Block("%s", text)
	b.Item(0, "%s", text)
	b.Item(1, "%s", code)
	b.Table("head")
	b.Row(text)
	var out strings.Builder
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(b.String()), &out); err != nil {
		return "", ""
	}
	return strings.Join(tag.FindAllString(out.String(), -1), ""), words(html.UnescapeString(tag.ReplaceAllString(out.String(), "")))
}

func words(s string) string { return strings.Join(strings.Fields(s), " ") }

func TestUsersTextRendersAsItself(t *testing.T) {
	tokens := append(strings.Fields("a 1 . ) - + = * ** _ ` `` ``` \\ [a](b) ![a](b) <b> <!-- &amp; | ~~ # > [x] http://a.org www.a.org a@b.org --- :"), " ", "    ")
	plainTags, _ := render("a", "`a`")
	seeds.Check(t, prop.ForAll(func(picks []int) bool {
		var written strings.Builder
		for _, i := range picks[:min(len(picks), 1+len(picks)%7)] {
			written.WriteString(tokens[i])
		}
		s := written.String()
		if words(s) == "" {
			s = "a"
		}
		tags, shown := render(markdown.Text("\n"+s+"\n\n"), markdown.Code(s))
		return tags == plainTags && shown == words(strings.Repeat(s+" ", 4)+"head "+s)
	}, gen.SliceOf(gen.IntRange(0, len(tokens)-1))), seeds.Oracle("goldmark"), seeds.Cases(2000))
}
