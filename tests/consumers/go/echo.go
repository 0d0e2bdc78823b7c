// Decodes and encodes each line with the generated models, for judge.py.
package main

import (
	"encoding/json"
	"os"
	"reflect"

	"consumer/egoz"
)

func echo(name string, data []byte) (map[string]any, error) {
	if name == "Envelope" {
		var envelope egoz.Envelope[egoz.TokenUsage]
		err := json.Unmarshal(data, &envelope)
		return map[string]any{"data": envelope.Data}, err
	}
	value := types[name]()
	if err := json.Unmarshal(data, value); err != nil {
		return nil, err
	}
	again, err := json.Marshal(value)
	answer := map[string]any{"data": json.RawMessage(again)}
	if event, ok := value.(*egoz.AskStreamEvent); ok && err == nil {
		answer["variant"] = reflect.TypeOf(event.GetActualInstance()).Elem().Name()
	}
	return answer, err
}

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var question struct {
			Type string
			Data json.RawMessage
		}
		if in.Decode(&question) != nil {
			return
		}
		answer, err := echo(question.Type, question.Data)
		if err != nil {
			answer = map[string]any{"error": err.Error()}
		}
		if err := out.Encode(answer); err != nil {
			panic(err)
		}
	}
}
