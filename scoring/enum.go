package scoring

import (
	"fmt"
	"slices"
	"strings"
)

// parseEnum matches text to one of the values, in any letter case.
func parseEnum[T ~string](what, text string, values ...T) (T, error) {
	for _, value := range values {
		if strings.EqualFold(strings.TrimSpace(text), string(value)) {
			return value, nil
		}
	}
	return "", unknownValue(what, T(text), values)
}

// checkEnum refuses anything but the exact spelling of one of the values.
func checkEnum[T ~string](what string, value T, values ...T) error {
	if slices.Contains(values, value) {
		return nil
	}
	return unknownValue(what, value, values)
}

// checkOptionalEnum is checkEnum for a field that may be left empty.
func checkOptionalEnum[T ~string](what string, value T, values ...T) error {
	if value == "" {
		return nil
	}
	return checkEnum(what, value, values...)
}

func unknownValue[T ~string](what string, value T, values []T) error {
	return fmt.Errorf("%q is no %s; use one of %s", string(value), what, join(values))
}

func join[T ~string](values []T) string {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = string(value)
	}
	return strings.Join(names, ", ")
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }
