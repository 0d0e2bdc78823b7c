package org.openapitools.jackson.nullable;

/** Stands in for the class in jackson-databind-nullable: a value that may be absent, or null. */
public record JsonNullable<T>(boolean isPresent, T get) {
  public static <T> JsonNullable<T> undefined() {
    return new JsonNullable<>(false, null);
  }

  public static <T> JsonNullable<T> of(T value) {
    return new JsonNullable<>(true, value);
  }

  public T orElse(T other) {
    return isPresent ? get : other;
  }
}
