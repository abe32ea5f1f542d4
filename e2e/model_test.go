//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

type object = map[string]any

// A step is a tool call that the model makes. The zero step answers with text.
type step struct {
	tool string // with its namespace and a dot in front, if it has one
	args object
}

// A model follows a script: a request that offers the next step's tool gets that
// step, and any other gets text. It speaks the four APIs that the clients use.
type model struct {
	url     string
	project string // what $PROJECT stands for in a step

	mu       sync.Mutex
	script   []step
	requests []string

	// A subagent has a script of its own, and subagentDone is closed when it has finished.
	subagentScript []step
	subagentDone   chan struct{}
}

func newModel(t *testing.T, project string, script ...step) *model {
	m := &model{project: project, script: script}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

// bodies returns the requests that offered tools.
func (m *model) bodies() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.requests
}

// sent returns the strings in each request's system prompt and history, a line each and
// with no escapes.
func (m *model) sent() (texts []string) {
	for _, body := range m.bodies() {
		var request struct{ System, Instructions, SystemInstruction, Messages, Input, Contents json.RawMessage }
		_ = json.Unmarshal([]byte(body), &request)
		conversation := encode([]any{request.System, request.Instructions, request.SystemInstruction, request.Messages, request.Input, request.Contents})
		var text strings.Builder
		for decoder := json.NewDecoder(strings.NewReader(conversation)); ; {
			token, err := decoder.Token()
			if err != nil {
				break
			}
			if s, ok := token.(string); ok {
				text.WriteString(s + "\n")
			}
		}
		texts = append(texts, text.String())
	}
	return texts
}

// play replaces the script, for the client's next run.
func (m *model) play(script ...step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.script = script
}

// delegate gives the script for a subagent. The parent's last answer waits for it.
func (m *model) delegate(script ...step) {
	m.subagentScript, m.subagentDone = slices.Concat(script, []step{{}}), make(chan struct{})
}

func isSubagent(request string) bool {
	return strings.Contains(request, task) && !strings.Contains(request, prompt)
}

// next records a request, and returns the step that answers it and an id for the call.
func (m *model) next(body, tools string) (next step, id string) {
	m.mu.Lock()
	m.requests = append(m.requests, body)
	id = fmt.Sprint("call_", len(m.requests))
	script := &m.script
	if isSubagent(body) {
		script = &m.subagentScript
	}
	if len(*script) > 0 && (*script)[0].isOffered(tools) {
		if next, *script = (*script)[0], (*script)[1:]; isSubagent(body) && len(*script) == 0 {
			close(m.subagentDone)
		}
	}
	m.mu.Unlock()

	if next.tool == "" && m.subagentDone != nil && !isSubagent(body) {
		select {
		case <-m.subagentDone:
		case <-time.After(30 * time.Second): // no subagent came, which the test will report
		}
	}
	var args object // a new map, since tests share their steps
	_ = json.Unmarshal([]byte(strings.ReplaceAll(encode(next.args), "$PROJECT", m.project)), &args)
	return step{next.tool, args}, id
}

func (s step) isOffered(tools string) bool {
	_, name := s.name()
	return name == "" || strings.Contains(tools, `"`+name+`"`)
}

func (s step) name() (namespace, name string) {
	if namespace, name, ok := strings.Cut(s.tool, "."); ok {
		return namespace, name
	}
	return "", s.tool
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var request struct {
		Stream bool
		Tools  json.RawMessage
	}
	_ = json.Unmarshal(body, &request)

	var next step
	id := "call_0"
	if len(request.Tools) > len("null") {
		next, id = m.next(string(body), string(request.Tools))
	}

	var events []object
	switch path := r.URL.Path; {
	case strings.HasSuffix(path, "/messages"):
		events = next.anthropic(id)
	case strings.HasSuffix(path, "/chat/completions"):
		events = next.chat(id, request.Stream)
	case strings.HasSuffix(path, "/responses"):
		events = next.responses(id, request.Stream)
	case strings.HasSuffix(path, "enerateContent"):
		events, request.Stream = next.gemini(), strings.Contains(path, "stream")
	default:
		http.NotFound(w, r)
		return
	}
	if !request.Stream {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, encode(events[0]))
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if name, ok := event["type"]; ok {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		fmt.Fprintf(w, "data: %s\n\n", encode(event))
	}
	if strings.HasSuffix(r.URL.Path, "/chat/completions") {
		fmt.Fprint(w, "data: [DONE]\n\n")
	}
}

func encode(v any) string {
	text, _ := json.Marshal(v)
	return string(text)
}

func (s step) anthropic(id string) []object {
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": "Done."}, "end_turn"
	if s.tool != "" {
		block, stop = object{"type": "tool_use", "id": id, "name": s.tool, "input": object{}}, "tool_use"
		delta = object{"type": "input_json_delta", "partial_json": encode(s.args)}
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	return []object{
		{"type": "message_start", "message": object{"id": "msg_" + id, "type": "message", "role": "assistant", "model": "m", "content": []any{}, "usage": usage}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	}
}

func (s step) chat(id string, stream bool) []object {
	message, stop := object{"role": "assistant", "content": "Done."}, "stop"
	if s.tool != "" {
		call := object{"index": 0, "id": id, "type": "function", "function": object{"name": s.tool, "arguments": encode(s.args)}}
		message, stop = object{"role": "assistant", "tool_calls": []any{call}}, "tool_calls"
	}
	reply := func(choice object) object {
		return object{"id": id, "model": "m", "created": 1, "choices": []any{choice},
			"usage": object{"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}}
	}
	if !stream {
		return []object{reply(object{"index": 0, "message": message, "finish_reason": stop})}
	}
	return []object{reply(object{"index": 0, "delta": message}), reply(object{"index": 0, "delta": object{}, "finish_reason": stop})}
}

func (s step) responses(id string, stream bool) []object {
	item := object{"type": "message", "id": "msg_" + id, "role": "assistant", "status": "completed",
		"content": []any{object{"type": "output_text", "text": "Done.", "annotations": []any{}}}}
	if s.tool != "" {
		item = object{"type": "function_call", "id": "fc_" + id, "call_id": id, "name": s.tool, "arguments": encode(s.args), "status": "completed"}
		if namespace, name := s.name(); namespace != "" {
			item["namespace"], item["name"] = namespace, name
		}
	}
	response := object{"id": "resp_" + id, "object": "response", "status": "completed", "output": []any{item},
		"usage": object{"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}}
	if !stream {
		return []object{response}
	}
	return []object{
		{"type": "response.created", "response": object{"id": response["id"]}},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": response},
	}
}

func (s step) gemini() []object {
	part := object{"text": "Done."}
	if s.tool != "" {
		part = object{"functionCall": object{"name": s.tool, "args": s.args}}
	}
	return []object{{"candidates": []any{object{"content": object{"role": "model", "parts": []any{part}}, "finishReason": "STOP"}}}}
}
