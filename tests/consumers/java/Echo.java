import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Scanner;
import org.openapitools.client.ApiClient;
import org.openapitools.client.model.AskStreamEvent;
import org.openapitools.client.model.TokenUsage;

/** Decodes and encodes each line with the generated models, for judge.py. */
public final class Echo {
  public static void main(String[] arguments) throws Exception {
    ObjectMapper mapper = new ApiClient().getObjectMapper();
    for (Scanner lines = new Scanner(System.in); lines.hasNextLine(); ) {
      JsonNode question = mapper.readTree(lines.nextLine());
      String name = question.get("type").asText();
      String text = question.get("data").toString();
      ObjectNode answer = mapper.createObjectNode();
      try {
        Object value =
            name.equals("Envelope")
                ? Envelopes.dataOf(mapper, text, TokenUsage.class)
                : mapper.readValue(text, Class.forName("org.openapitools.client.model." + name));
        answer.set("data", mapper.readTree(mapper.writeValueAsString(value)));
        if (value instanceof AskStreamEvent event) {
          answer.put("variant", event.getActualInstance().getClass().getSimpleName());
        }
      } catch (IOException error) {
        answer.put("error", error.getMessage());
      }
      System.out.println(answer);
    }
  }
}
