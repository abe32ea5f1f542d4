package pattern

import (
	"slices"
	"strings"

	"github.com/dlclark/regexp2/v2/syntax"
)

// A pattern is read as its shapes: the texts it would match, one for each
// alternative, with these marks where the text isn't fixed.
const (
	markStart = "\x01" // ^
	markGap   = "\x02" // any run of text: .* or [^)]+
	markWild  = "\x03" // part of a name: \w+ or [A-Z]
	markBlank = "\x04" // optional white space: \s*
	markOther = "\x05" // anything else
)

const (
	// MaxBytes is the length of the longest pattern that callers should have read.
	MaxBytes = 1 << 10
	// MaxShapes bounds what a pattern may expand to.
	MaxShapes = 64

	maxSetSize = 8 // the optimiser turns getA|getB into get[AB]
)

// Shapes returns a pattern's shapes, or nil if it is invalid or has too many.
func Shapes(pattern string, dialect Dialect) []string {
	if strings.ContainsAny(pattern, markStart+markGap+markWild+markBlank+markOther) {
		return nil
	}
	if dialect == Fixed {
		return strings.Split(pattern, "\n")
	}
	if texts, ok := plainAlternatives(pattern, dialect); ok {
		return texts
	}
	options := syntax.ParseOptions{RegexOptions: syntax.RE2 | syntax.ExplicitCapture | syntax.Multiline}
	tree, err := syntax.Parse(translate(pattern, dialect), options)
	if err != nil {
		return nil
	}
	return extend([]string{""}, tree.Root)
}

// plainAlternatives splits a pattern that has no operator but |. Unlike the parser, it keeps their order.
func plainAlternatives(pattern string, dialect Dialect) ([]string, bool) {
	or := "|"
	if dialect == Basic {
		or = `\|`
	}
	texts := strings.Split(pattern, or)
	return texts, len(texts) <= MaxShapes && !slices.ContainsFunc(texts, func(text string) bool { return strings.ContainsAny(text, `\.+*?()|[]{}^$`+"\n") })
}

// extend returns each head followed by each shape of node.
func extend(heads []string, node *syntax.RegexNode) []string {
	switch {
	case heads == nil:
		return nil
	case node.IsOneFamily(), node.IsSetFamily(), node.IsNotoneFamily():
		return cross(heads, characters(node)...)
	}
	switch node.T {
	case syntax.NtMulti:
		return cross(heads, string(node.Str))
	case syntax.NtBol:
		return cross(heads, markStart)
	case syntax.NtEmpty, syntax.NtBeginning, syntax.NtEol, syntax.NtEnd, syntax.NtEndZ, syntax.NtBoundary,
		syntax.NtECMABoundary, syntax.NtNegLook, syntax.NtUpdateBumpalong:
		return heads
	case syntax.NtConcatenate, syntax.NtCapture, syntax.NtGroup, syntax.NtAtomic, syntax.NtPosLook:
		if node.Options&syntax.RightToLeft != 0 { // a look-behind is stored backwards
			slices.Reverse(node.Children)
		}
		for _, child := range node.Children {
			heads = extend(heads, child)
		}
		return heads
	case syntax.NtAlternate, syntax.NtLoop, syntax.NtLazyloop:
		return cross(heads, choices(node)...)
	}
	return cross(heads, markOther)
}

// choices returns the shapes of an alternation, or of a loop taken at most once.
func choices(node *syntax.RegexNode) (all []string) {
	if node.T != syntax.NtAlternate && node.M == 0 {
		all = append(all, "")
	}
	for _, child := range node.Children {
		some := extend([]string{""}, child)
		all = append(all, some...)
		if some == nil || len(all) > MaxShapes {
			return nil
		}
	}
	return all
}

func cross(heads []string, tails ...string) (out []string) {
	if len(tails) == 0 || len(heads)*len(tails) > MaxShapes {
		return nil
	}
	for _, head := range heads {
		for _, tail := range tails {
			out = append(out, head+tail)
		}
	}
	return out
}

// characters returns the shapes of a character or a class, repeated or not.
func characters(node *syntax.RegexNode) []string {
	least, most := node.M, node.N
	if node.T == syntax.NtOne || node.T == syntax.NtSet || node.T == syntax.NtNotone {
		least, most = 1, 1
	}
	texts, literal := class(node)
	switch {
	case texts[0] == " " && len(texts) == 1:
		if least == 0 {
			return []string{markBlank}
		}
		return texts
	case literal && len(texts) == 1 && least == most && most <= maxSetSize:
		return []string{strings.Repeat(texts[0], most)}
	case most == 1 && least == 0:
		return append([]string{""}, texts...)
	case most == 1:
		return texts
	case node.IsNotoneFamily() || node.IsSetFamily() && takesPunctuation(node.Set) && node.Set.CharIn('a'):
		return []string{markGap}
	case texts[0] == markWild || isNameRune([]rune(texts[0])[0]):
		return []string{markWild}
	}
	return []string{markOther}
}

// class returns the shapes of one character, and whether they are its own text.
func class(node *syntax.RegexNode) (texts []string, literal bool) {
	switch set := node.Set; {
	case node.IsOneFamily() && node.Ch < ' ' && node.Ch != '\t':
		return []string{markOther}, false
	case node.IsOneFamily():
		return []string{string(node.Ch)}, true
	case node.IsNotoneFamily() && node.Ch == '\n': // agents seldom escape a dot
		return []string{"."}, false
	case node.IsNotoneFamily(), takesPunctuation(set): // as [^a-z] does, which marks the end of a name
		return []string{markBlank}, false
	case set.CharIn(' ') && set.CharIn('\t') && !set.CharIn('a'):
		return []string{" "}, false
	case !set.IsNegated():
		for _, r := range set.GetSetChars(maxSetSize) {
			texts = append(texts, string(max(r, ' ')))
		}
		if len(texts) > 0 {
			return texts, true
		}
	}
	if node.Set.CharIn('a') || node.Set.CharIn('A') || node.Set.CharIn('0') {
		return []string{markWild}, false
	}
	return []string{markOther}, false
}

// takesPunctuation reports whether a set is a broad one, such as [^a-z] or \S. It tries
// two characters that nobody would list on purpose.
func takesPunctuation(set *syntax.CharSet) bool { return set.CharIn('~') && set.CharIn('%') }
