package pattern

import (
	"regexp"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
)

// Matcher returns a test of whether a line of source has one of the shapes in it. It is
// built from the shapes, in which all but the marks is plain text, so it takes linear time
// whatever the agent's pattern was. It ignores case, as the search may have.
func Matcher(shapes []string) func(line string) bool {
	marks := strings.NewReplacer(
		markStart, `^`, markGap, `.*`, markWild, `\w*`, markBlank, `\W*`, markOther, `.*`, " ", `\s+`, `\.`, `.`,
	)
	choices := make([]string, len(shapes))
	for i, shape := range shapes {
		choices[i] = marks.Replace(regexp.QuoteMeta(shape))
	}
	re, err := regexp.Compile("(?i)" + strings.Join(choices, "|"))
	return func(line string) bool { return err == nil && re.MatchString(line) }
}

// FileGlobs returns the patterns of a search by file name, as globs.
func FileGlobs(patterns []string, dialect Dialect) (globs []string) {
	switch dialect {
	case Glob:
		return paths.ExpandBraces(patterns)
	case FileRegexp:
		for _, text := range patterns[:min(len(patterns), MaxShapes)] {
			globs = append(globs, Globs(text)...)
		}
	}
	return globs
}

// Globs approximates a regular expression over file names with globs.
func Globs(pattern string) []string {
	if len(pattern) > MaxBytes {
		return nil
	}
	globs := Shapes(pattern, Perl)
	for i, shape := range globs {
		globs[i] = "*" + strings.Map(func(r rune) rune {
			if r < ' ' { // a mark
				return '*'
			}
			return r
		}, strings.TrimSuffix(shape, "."))
	}
	return globs
}
