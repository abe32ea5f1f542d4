package formats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// What hosts call the arguments of a read tool.
const (
	fileArg   wordlist.List = "file_path filePath path absolute_path"
	firstArg  wordlist.List = "start_line startLine"
	lastArg   wordlist.List = "end_line endLine"
	rangeArg  wordlist.List = "view_range" // [first, last], where -1 is the end of the file
	knownArgs               = fileArg + " " + firstArg + " " + lastArg + " " + rangeArg + " offset limit files"
)

// readFile reads one file of a read tool's call: a path, or an object that has one. It fails if
// the range is unknown or makes no sense, since that may well be a short one.
func readFile(item any, tool protocol.Tool, result arguments) (nudge.Call, bool) {
	object, _ := item.(map[string]any)
	first, last, ok := arguments(object).lines(tool)
	read := nudge.Read{Tool: tool.Name, Path: textIn(item, fileArg), First: first, Last: last}
	if tool.SizeKey != "" {
		read.Bytes, _ = number(result[tool.SizeKey])
		ok = ok && (read.Bytes > 0 || last > 0)
	}
	return nudge.Call{Read: &read}, ok && read.Path != "" && !hasUnknownNumber(object)
}

// hasUnknownNumber reports whether an argument of another name may give a range, as in
// {"from": 10}, {"lines": [10, 20]} and {"lines": "10-20"}.
func hasUnknownNumber(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			if !knownArgs.Has(key) && hasUnknownNumber(inner) {
				return true
			}
		}
	case []any:
		return slices.ContainsFunc(value, hasUnknownNumber)
	case string:
		return strings.ContainsAny(value, "0123456789") && strings.Trim(value, "0123456789L-:,. []") == ""
	case float64:
		return true
	}
	return false
}

// lines returns the range that is printed, as [nudge.Read] has it.
func (a arguments) lines(tool protocol.Tool) (first, last int, ok bool) {
	ok = true
	read := func(value any) int {
		n, isNumber := number(value)
		ok = ok && (isNumber || value == nil)
		return n
	}
	first, last = read(a.first(firstArg)), read(a.first(lastArg))
	if bounds := list(a.first(rangeArg)); len(bounds) == 2 {
		first, last = read(bounds[0]), read(bounds[1])
	} else if len(bounds) != 0 {
		return 0, 0, false
	}
	if last == -1 { // to the end of the file
		last = 0
	}
	if offset := read(a.first("offset")); offset > 0 && tool.OffsetFromZero {
		first = offset + 1
	} else if offset != 0 {
		first = offset
	}
	limit := cmp.Or(read(a.first("limit")), tool.MaxLines)
	if last == 0 && limit > 0 {
		last = max(first, 1) + limit - 1
	}
	return first, last, ok && first >= 0 && limit >= 0 && (last == 0 || last >= max(first, 1))
}
