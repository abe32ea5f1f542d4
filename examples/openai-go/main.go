// This example is a small coding agent on the OpenAI SDK, with cymbal-hook's primer and
// nudges. It runs whatever the model asks for, so use it in a sandbox:
//
//	OPENAI_API_KEY=… go run . "Where is the conversation loop?"
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"

	"github.com/openai/openai-go/v3"

	"github.com/cymbal-hook/cymbal-hook/integrations/agentsdk"
	"github.com/cymbal-hook/cymbal-hook/integrations/cymbal"
)

const maxTurns = 20

func main() {
	answer, err := ask(context.Background(), strings.Join(os.Args[1:], " "))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer)
}

func ask(ctx context.Context, question string) (string, error) {
	// These three lines are all that cymbal-hook needs.
	bridge := &agentsdk.Bridge{Index: cymbal.Client{}}
	shell := agentsdk.Wrap(bridge, agentsdk.Shell, runShell)
	instructions := bridge.Instructions("Answer questions about the code in the working directory.")

	client := openai.NewClient()
	params := openai.ChatCompletionNewParams{
		Model:    cmp.Or(os.Getenv("OPENAI_MODEL"), "gpt-5"),
		Messages: []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(instructions), openai.UserMessage(question)},
		Tools: []openai.ChatCompletionToolUnionParam{openai.ChatCompletionFunctionTool(openai.FunctionDefinitionParam{
			Name:        "shell",
			Description: openai.String("Runs a shell command."),
			Parameters: openai.FunctionParameters{
				"type":       "object",
				"properties": map[string]any{"command": map[string]any{"type": "string"}},
				"required":   []string{"command"},
			},
		})},
	}
	for range maxTurns {
		completion, err := client.Chat.Completions.New(ctx, params)
		if err != nil {
			return "", err
		}
		message := completion.Choices[0].Message
		if len(message.ToolCalls) == 0 {
			return message.Content, nil
		}
		params.Messages = append(params.Messages, message.ToParam())
		for _, call := range message.ToolCalls {
			var args shellArgs
			if err := json.Unmarshal([]byte(call.Function.Arguments), &args); err != nil {
				return "", err
			}
			result, err := shell(ctx, args)
			if err != nil {
				result = err
			}
			params.Messages = append(params.Messages, openai.ToolMessage(fmt.Sprint(result), call.ID))
		}
	}
	return "", errors.New("the model gave no answer")
}

type shellArgs struct {
	Command string `json:"command"`
}

func runShell(ctx context.Context, args shellArgs) (string, error) {
	output, err := exec.CommandContext(ctx, "sh", "-c", args.Command).CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); exited { // the model can read that
		return fmt.Sprintf("%s(%v)", output, err), nil
	}
	return string(output), err
}
