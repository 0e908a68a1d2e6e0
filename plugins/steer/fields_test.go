package steer

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// Package reflect stops reading at such a tag, and says nothing.
func TestATagThatIsBadlyWrittenIsRefused(t *testing.T) {
	for _, tag := range []reflect.StructTag{`help:"" default:2`, `help:"", default:"2"`, `help:"" default: "2"`, `help:"",default:"2"`} {
		err := checkTags(reflect.StructField{Tag: tag}, "a parameter", "default")
		if !strings.Contains(fmt.Sprint(err), "cannot be read") && !strings.Contains(fmt.Sprint(err), `no tag ",default"`) {
			t.Errorf("%s: the error is %v", tag, err)
		}
	}
}
