package transcripts

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// openCodeMessages has, for each major version's table of sessions, the query for one
// session's messages: their times, their JSON, and in version 1 that of each part.
// A database that was upgraded has both.
var openCodeMessages = map[string]string{
	"session": `SELECT m.time_created, m.data, p.data FROM message m LEFT JOIN part p ON p.message_id = m.id
		WHERE m.session_id = ? ORDER BY m.time_created, m.id, p.id`,
	"session_v2": `SELECT time_created, data, '' FROM session_message WHERE session_id = ? AND type = 'assistant' ORDER BY seq`,
}

func readOpenCode(s *source) error {
	db := database{path: disk.Resolve(s.path)}
	defer db.close()
	tables := db.rows(`SELECT name FROM sqlite_master WHERE name IN ('session', 'session_v2') ORDER BY name`, "")
	if len(tables) == 0 {
		s.summary.Host, db.err = "", cmp.Or(db.err, ErrNotTranscript)
	}
	roots := map[string]string{} // the session that each subagent is part of
	for _, table := range tables {
		for _, row := range db.rows(`SELECT id, parent_id, directory, time_updated FROM `+table[0]+` ORDER BY time_created`, "") {
			id, parent, dir, updated := row[0], row[1], row[2], gjson.Parse(row[3]).Int()
			roots[id] = cmp.Or(roots[parent], parent, id)
			if updated < s.since.UnixMilli() {
				continue
			}
			s.enter(roots[id], dir)
			s.base.Agent = id
			for _, row := range db.rows(openCodeMessages[table[0]], id) {
				s.openCodeMessage(row[0], row[1], row[2])
			}
		}
	}
	if db.err != nil {
		return fmt.Errorf("%s: %w", s.path, db.err)
	}
	return nil
}

func (s *source) openCodeMessage(created, message, part string) {
	if !isJSON(message) || part != "" && !isJSON(part) {
		s.summary.Broken++
		return
	}
	s.at(created, gjson.Parse(created)) // a fork gives its copies new ids, but keeps their times
	t := gjson.Get(message, "tokens")
	s.usage("", sum(t, "input cache.write cache.read"), sum(t, "cache.read"), sum(t, "output reasoning"))
	for _, p := range append(gjson.Get(message, "content").Array(), gjson.Parse(part)) {
		id, state := first(p, "callID id").Str, p.Get("state").Map()
		if p.Get("type").Str != "tool" || state["status"].Str != "completed" && state["status"].Str != "error" {
			continue
		}
		failure := cmp.Or(state["error"].Str, state["error"].Get("message").Str)
		text, note := cutNote(cmp.Or(failure, state["output"].Str, textOf(state["content"])))
		status := exitStatus(state["metadata"].Get("exit").String())
		if containsAny(state["error"].Raw, "permission.rejected", "rejected permission", "a rule which prevents") {
			status = Denied
		} else if state["status"].Str == "error" {
			status = Failed
		}
		s.base.Record = created + id
		s.call(id, first(p, "tool name").Str, state["input"].Raw)
		s.result(id, nil, Output{Bytes: len(text), Text: text, Status: status})
		s.context(note)
	}
}

// cutNote takes off the note that our plugin puts at the end of a result, with no mark around it.
func cutNote(text string) (rest, note string) {
	for _, p := range remind.Recognize(text) {
		if !p.Primer && p.End == len(text) {
			return strings.TrimSuffix(text[:p.Start], "\n\n"), text[p.Start:]
		}
	}
	return text, ""
}
