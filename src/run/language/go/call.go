// Reads a solution's arguments and prints its results, as JSON. It is built with the solution,
// so every name here has a prefix.

package main

import (
	gridfuzzJSON "encoding/json"
	gridfuzzOS "os"
	gridfuzzReflect "reflect"
)

// It tells a result from whatever the solution printed.
const gridfuzzResultMark = "\n\x01="

type gridfuzzOrdered interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64 | ~string
}

// gridfuzzRead makes a value of the parameter's type. A byte is a string of one character.
func gridfuzzRead(given interface{}, kind gridfuzzReflect.Type) gridfuzzReflect.Value {
	switch given := given.(type) {
	case []interface{}:
		items := gridfuzzReflect.MakeSlice(kind, len(given), len(given))
		for i, item := range given {
			items.Index(i).Set(gridfuzzRead(item, kind.Elem()))
		}
		return items
	case gridfuzzJSON.Number:
		number, _ := given.Int64()
		return gridfuzzReflect.ValueOf(number).Convert(kind)
	case string:
		if kind.Kind() == gridfuzzReflect.Uint8 {
			return gridfuzzReflect.ValueOf(given[0])
		}
	}
	return gridfuzzReflect.ValueOf(given)
}

// gridfuzzPlain undoes what the encoder would make of bytes and of a nil slice.
func gridfuzzPlain(value gridfuzzReflect.Value) interface{} {
	switch value.Kind() {
	case gridfuzzReflect.Slice:
		items := make([]interface{}, value.Len())
		for i := range items {
			items[i] = gridfuzzPlain(value.Index(i))
		}
		return items
	case gridfuzzReflect.Uint8:
		return string(rune(value.Uint()))
	default:
		return value.Interface()
	}
}

func gridfuzzCallAll(solution interface{}) {
	function := gridfuzzReflect.ValueOf(solution)
	decoder := gridfuzzJSON.NewDecoder(gridfuzzOS.Stdin)
	decoder.UseNumber()
	encoder := gridfuzzJSON.NewEncoder(gridfuzzOS.Stdout)
	encoder.SetEscapeHTML(false)
	for decoder.More() {
		arguments := make([]gridfuzzReflect.Value, function.Type().NumIn())
		for i := range arguments {
			var given interface{}
			if err := decoder.Decode(&given); err != nil {
				panic(err)
			}
			arguments[i] = gridfuzzRead(given, function.Type().In(i))
		}
		result := gridfuzzPlain(function.Call(arguments)[0])
		_, _ = gridfuzzOS.Stdout.WriteString(gridfuzzResultMark)
		_ = encoder.Encode(result)
	}
}
