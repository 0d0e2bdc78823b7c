package org.openapitools.jackson.nullable;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.*;
import com.fasterxml.jackson.databind.deser.ContextualDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.*;
import java.io.IOException;
import java.util.List;

/** Stands in for the module in jackson-databind-nullable: an absent value has no key. */
public final class JsonNullableModule extends SimpleModule {
  public JsonNullableModule() {
    addDeserializer(JsonNullable.class, new Reader(null));
    setSerializerModifier(
        new BeanSerializerModifier() {
          @Override
          public List<BeanPropertyWriter> changeProperties(
              SerializationConfig config, BeanDescription bean, List<BeanPropertyWriter> all) {
            all.replaceAll(it -> it.getType().hasRawClass(JsonNullable.class) ? new Writer(it) : it);
            return all;
          }
        });
  }

  private static final class Writer extends BeanPropertyWriter {
    Writer(BeanPropertyWriter base) {
      super(base);
    }

    @Override
    public void serializeAsField(Object bean, JsonGenerator out, SerializerProvider provider)
        throws Exception {
      if (get(bean) instanceof JsonNullable<?> value && value.isPresent()) {
        provider.defaultSerializeField(getName(), value.get(), out);
      }
    }
  }

  private static final class Reader extends JsonDeserializer<JsonNullable<?>>
      implements ContextualDeserializer {
    private final JavaType inner;

    Reader(JavaType inner) {
      this.inner = inner;
    }

    @Override
    public JsonDeserializer<?> createContextual(DeserializationContext context, BeanProperty field) {
      return new Reader(context.getContextualType().containedTypeOrUnknown(0));
    }

    @Override
    public JsonNullable<?> deserialize(JsonParser in, DeserializationContext context)
        throws IOException {
      return JsonNullable.of(context.readValue(in, inner));
    }

    @Override
    public JsonNullable<?> getNullValue(DeserializationContext context) {
      return JsonNullable.of(null);
    }
  }
}
