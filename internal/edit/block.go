package edit

import (
	"slices"
	"strings"
)

// A block in a Markdown file lies between two whole lines:
//
//	<!-- cymbal-hook:begin agents-md zed -->
//	<!-- cymbal-hook:end -->
//
// The first lists the hosts that it was installed for.
const (
	beginMarker = "<!-- cymbal-hook:begin"
	endMarker   = "<!-- cymbal-hook:end -->"
)

// A Block is our part of a file, and the text around it.
type Block struct {
	Owners []string // none if the file has no block

	before, body, after string // after starts at the end marker's line ending
	eol                 string
}

// FindBlock splits text at the markers, which must come as one pair or not at all.
func FindBlock(text string) (Block, error) {
	b := Block{before: text, eol: lineEnd(text)}
	begin, end, offset := -1, -1, 0
	fenceEnd := 0
	for line := range strings.Lines(text) {
		marker := strings.TrimRight(line, blank)
		if offset < fenceEnd { // A marker in a code fence is the user's example, and not ours.
			marker = ""
		} else if strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
			if i := strings.Index(text[offset:], "\n"+line[:3]); i >= 0 {
				fenceEnd = offset + i + 2
			}
		}
		owners, begins := strings.CutPrefix(marker, beginMarker+" ")
		owners, closed := strings.CutSuffix(owners, "-->")
		switch {
		case begins && closed && begin >= 0, marker == endMarker && end >= 0:
			return b, errorAt(text, offset, "a second cymbal-hook marker; delete all but one pair")
		case begins && closed:
			begin, b.Owners, b.eol = offset, strings.Fields(owners), lineEnd(line)
			if len(b.Owners) == 0 {
				return b, errorAt(text, offset, "the cymbal-hook marker names no host; delete the block")
			}
		case marker == endMarker && begin < 0:
			return b, errorAt(text, offset, "a cymbal-hook end marker without a begin marker; delete that line")
		case marker == endMarker:
			end = offset
			b.before, b.after = text[:begin], text[lineStop(text, end):]
			b.body = text[begin+strings.IndexByte(text[begin:], '\n')+1 : end]
		}
		offset += len(line)
	}
	if begin >= 0 && end < 0 {
		return b, errorAt(text, begin, "a cymbal-hook begin marker without %q; delete that line, or add the other", endMarker)
	}
	return b, nil
}

// Enclose returns text with markers around the whole lines from start to end, which is
// the offset of a line's ending. [Block.Unmarked] undoes it.
func Enclose(text string, start, end int, owner string) string {
	eol := lineEnd(text[start:])
	return Block{[]string{owner}, text[:start], text[start:end] + eol, text[end:], eol}.join()
}

// Unmarked returns the file with body, which has LF line ends, in the place of the whole block.
func (b Block) Unmarked(body string) string {
	return b.before + strings.ReplaceAll(strings.TrimSuffix(body, "\n"), "\n", b.eol) + b.after
}

// With returns the file with body in the block, and owner among its owners. A new
// block goes at the end, and ends in a newline only if the file did.
func (b Block) With(owner, body string) string {
	if len(b.Owners) == 0 {
		switch {
		case b.before == "":
			b.after = b.eol
		case strings.HasSuffix(b.before, "\n"):
			b.before, b.after = b.before+b.eol, b.eol
		default:
			b.before += b.eol + b.eol
		}
	}
	b.Owners = slices.Compact(slices.Sorted(slices.Values(append(slices.Clip(b.Owners), owner))))
	if body != b.Body() {
		b.body = strings.ReplaceAll(body, "\n", b.eol)
	}
	return b.join()
}

// Body returns the text between the markers, with LF line ends.
func (b Block) Body() string { return strings.ReplaceAll(b.body, "\r\n", "\n") }

// Outside returns the user's part of the file.
func (b Block) Outside() string { return b.before + b.after }

// Without returns the file without one of the block's owners, and without the
// block if that was its last.
func (b Block) Without(owner string) string {
	b.Owners = slices.DeleteFunc(slices.Clone(b.Owners), func(o string) bool { return o == owner })
	if len(b.Owners) > 0 {
		return b.join()
	}
	if strings.HasSuffix(b.before, "\n"+b.eol) {
		b.before = strings.TrimSuffix(b.before, b.eol)
		if b.after == "" {
			return strings.TrimSuffix(b.before, b.eol)
		}
	}
	return b.before + b.after[strings.IndexByte(b.after, '\n')+1:]
}

func (b Block) join() string {
	return b.before + beginMarker + " " + strings.Join(b.Owners, " ") + " -->" + b.eol + b.body + endMarker + b.after
}
