package formats

import (
	"cmp"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// reads returns a call for each file that a read tool prints. A file whose range is
// unknown or makes no sense is left out, since it may well be a short read.
func (a arguments) reads(tool protocol.Tool, output []byte) (calls []nudge.Call) {
	files := list(a.first(protocol.FilesArg))
	if files == nil {
		files = []any{map[string]any(a)}
	}
	for _, file := range files[:min(len(files), maxCalls)] {
		object, _ := file.(map[string]any)
		args := arguments(object)
		path, _ := file.(string)
		read := nudge.Read{Tool: tool.Name, Path: cmp.Or(path, args.text(protocol.FileArg))}
		var ok bool
		if read.First, read.Last, ok = args.lines(tool); !ok || read.Path == "" {
			continue
		}
		if tool.SizeKey != "" {
			result, _ := decodeArguments(output)
			read.Bytes, _ = number(result.first(wordlist.List(tool.SizeKey)))
			if read.Bytes <= 0 && read.Last == 0 {
				continue
			}
		}
		calls = append(calls, nudge.Call{Read: &read})
	}
	return calls
}

// lines returns the range that is printed, as [nudge.Read] has it.
func (a arguments) lines(tool protocol.Tool) (first, last int, ok bool) {
	ok = true
	read := func(value any) int {
		n, isNumber := number(value)
		ok = ok && (isNumber || value == nil)
		return n
	}
	first, last = read(a.first(protocol.FirstArg)), read(a.first(protocol.LastArg))
	if bounds := list(a.first(protocol.RangeArg)); len(bounds) == 2 {
		first, last = read(bounds[0]), read(bounds[1])
	} else if len(bounds) != 0 {
		return 0, 0, false
	}
	if last == -1 { // to the end of the file
		last = 0
	}
	if offset := read(a.first(protocol.OffsetArg)); offset > 0 && tool.OffsetFromZero {
		first = offset + 1
	} else if offset != 0 {
		first = offset
	}
	limit := cmp.Or(read(a.first(protocol.LimitArg)), tool.MaxLines)
	if last == 0 && limit > 0 {
		last = max(first, 1) + limit - 1
	}
	return first, last, ok && first >= 0 && limit >= 0 && (last == 0 || last >= max(first, 1))
}
