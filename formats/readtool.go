package formats

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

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

// readFile reads one file of a read tool's call. It fails if the range is unknown or makes no
// sense, since that may well be a short one.
func (o object) readFile(tool protocol.Tool, output value) (nudge.Call, bool) {
	first, last, ok := o.lines(tool)
	read := nudge.Read{Tool: tool.Name, Path: o.text(fileArg), First: first, Last: last}
	if tool.SizeKey != "" {
		read.Bytes, _ = number(unwrap(output).Get(tool.SizeKey))
		ok = ok && (read.Bytes > 0 || last > 0)
	}
	return nudge.Call{Read: &read}, ok && read.Path != "" && !o.hasUnknownNumber()
}

// hasUnknownNumber reports whether an argument of another name may give a range, as in
// {"from": 10}, {"lines": [10, 20]} and {"lines": "10-20"}.
func (o object) hasUnknownNumber() bool {
	for key, v := range o {
		isProse := strings.Trim(v.Str, "0123456789L-:,. []") != ""
		if !knownArgs.Has(key) && !isProse && strings.ContainsAny(v.Raw, "0123456789") {
			return true
		}
	}
	return false
}

// lines returns the range that is printed, as [nudge.Read] has it.
func (o object) lines(tool protocol.Tool) (first, last int, ok bool) {
	ok = true
	read := func(v value) int {
		n, isNumber := number(v)
		ok = ok && (isNumber || v.Type == gjson.Null)
		return n
	}
	first, last = read(o.first(firstArg)), read(o.first(lastArg))
	if bounds := unwrap(o.first(rangeArg)).Array(); len(bounds) == 2 {
		first, last = read(bounds[0]), read(bounds[1])
	} else if len(bounds) != 0 {
		return 0, 0, false
	}
	if last == -1 { // to the end of the file
		last = 0
	}
	if offset := read(o.first("offset")); offset > 0 && tool.OffsetFromZero {
		first = offset + 1
	} else if offset != 0 {
		first = offset
	}
	limit := cmp.Or(read(o.first("limit")), tool.MaxLines)
	if last == 0 && limit > 0 {
		last = max(first, 1) + limit - 1
	}
	return first, last, ok && first >= 0 && limit >= 0 && (last == 0 || last >= max(first, 1))
}
