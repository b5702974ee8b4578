// Reads a solution's arguments and prints its results, as JSON. It is built with the solution,
// so every name here has a prefix.

package main

import (
	gridfuzzJSON "encoding/json"
	gridfuzzFormat "fmt"
	gridfuzzOS "os"
	gridfuzzReflect "reflect"
	gridfuzzStrings "strings"
)

// It tells a result from whatever the solution printed.
const gridfuzzResultMark = "\n\x01="

type gridfuzzOrdered interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64 | ~string
}

// gridfuzzRow is one of the table of calls. Its positions count the result as 0.
type gridfuzzRow struct {
	Types []string
	Shown []int
}

// gridfuzzRead makes a value of the parameter's type. A byte is a string of one character.
func gridfuzzRead(given interface{}, kind gridfuzzReflect.Type) gridfuzzReflect.Value {
	switch given := given.(type) {
	case []interface{}:
		if kind.Kind() == gridfuzzReflect.Ptr {
			return gridfuzzReadNodes(given, kind)
		}
		items := gridfuzzReflect.MakeSlice(kind, len(given), len(given))
		for i, item := range given {
			items.Index(i).Set(gridfuzzRead(item, kind.Elem()))
		}
		return items
	case gridfuzzJSON.Number:
		if kind.Kind() == gridfuzzReflect.Float64 {
			fraction, _ := given.Float64()
			return gridfuzzReflect.ValueOf(fraction)
		}
		number, _ := given.Int64()
		return gridfuzzReflect.ValueOf(number).Convert(kind)
	case string:
		if kind.Kind() == gridfuzzReflect.Uint8 {
			return gridfuzzReflect.ValueOf(given[0])
		}
	}
	return gridfuzzReflect.ValueOf(given)
}

// A fraction always has a point or an exponent, by which it is told from an integer.
func gridfuzzWriteFraction(value float64) string {
	text := gridfuzzFormat.Sprint(value)
	if !gridfuzzStrings.ContainsAny(text, ".eIN") {
		return text + ".0"
	}
	return gridfuzzStrings.NewReplacer("+Inf", "Infinity", "Inf", "Infinity").Replace(text)
}

func gridfuzzWrite(value gridfuzzReflect.Value) string {
	switch value.Kind() {
	case gridfuzzReflect.Slice:
		items := make([]string, value.Len())
		for i := range items {
			items[i] = gridfuzzWrite(value.Index(i))
		}
		return "[" + gridfuzzStrings.Join(items, ",") + "]"
	case gridfuzzReflect.Ptr:
		return gridfuzzWriteNodes(value)
	case gridfuzzReflect.Float64:
		return gridfuzzWriteFraction(value.Float())
	case gridfuzzReflect.Uint8:
		return gridfuzzWrite(gridfuzzReflect.ValueOf(string(rune(value.Uint()))))
	case gridfuzzReflect.String:
		var text gridfuzzStrings.Builder
		encoder := gridfuzzJSON.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(value.String())
		return gridfuzzStrings.TrimSuffix(text.String(), "\n")
	default:
		return gridfuzzFormat.Sprint(value.Interface())
	}
}

// gridfuzzCall gives the result, and what the judge looks at. A method's `given` has its object.
func gridfuzzCall(solution interface{}, row gridfuzzRow, given []gridfuzzReflect.Value,
	values []interface{}) (result gridfuzzReflect.Value, shown []string) {
	function, first := gridfuzzReflect.ValueOf(solution), len(given)
	for i, value := range values {
		given = append(given, gridfuzzRead(value, function.Type().In(first+i)))
	}
	result = append(function.Call(given), result)[0]
	slots := append([]gridfuzzReflect.Value{result}, given[first:]...)
	for _, at := range row.Shown {
		if row.Types[at] == "void" {
			shown = append(shown, "null")
		} else {
			shown = append(shown, gridfuzzWrite(slots[at]))
		}
	}
	return result, shown
}

func gridfuzzCallMethods(functions map[string]interface{}, table map[string]gridfuzzRow,
	labels []interface{}, values []interface{}) (shown []string) {
	var object []gridfuzzReflect.Value
	for i, label := range labels {
		name := label.(string)
		result, texts := gridfuzzCall(functions[name], table[name], object, values[i].([]interface{}))
		shown = append(shown, texts...)
		if i == 0 && result.Kind() == gridfuzzReflect.Ptr {
			object = []gridfuzzReflect.Value{result}
		} else if i == 0 {
			object = []gridfuzzReflect.Value{gridfuzzReflect.New(result.Type())}
			object[0].Elem().Set(result)
		}
	}
	return shown
}

// The functions and the rows of the table go by their labels. A plain function's is empty.
func gridfuzzCallAll(functions map[string]interface{}, tableText string) {
	var table map[string]gridfuzzRow
	if err := gridfuzzJSON.Unmarshal([]byte(tableText), &table); err != nil {
		panic(err)
	}
	row, isFunction := table[""]
	count := 2
	if isFunction {
		count = len(row.Types) - 1
	}
	decoder := gridfuzzJSON.NewDecoder(gridfuzzOS.Stdin)
	decoder.UseNumber()
	for decoder.More() {
		test := make([]interface{}, count)
		for i := range test {
			if err := decoder.Decode(&test[i]); err != nil {
				panic(err)
			}
		}
		var shown []string
		if isFunction {
			_, shown = gridfuzzCall(functions[""], row, nil, test)
		} else {
			labels, values := test[0].([]interface{}), test[1].([]interface{})
			shown = gridfuzzCallMethods(functions, table, labels, values)
		}
		line := gridfuzzResultMark + gridfuzzStrings.Join(shown, ",") + "\n"
		_, _ = gridfuzzOS.Stdout.WriteString(line)
	}
}
