package libraries.jackson;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.cleave.Trusted;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** Jackson binds beans, records, generics and subtypes, and reports bad input. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(
        Inside.again(
            "{\"id\":7,\"items\":[{\"kind\":\"card\",\"last4\":\"1111\"}],\"state\":\"PAID\",\"total\":1.50}"));
    System.out.println(Inside.again("{\"id\":\"x\"}"));
    System.out.println(Inside.tree("{\"b\":[1,2.5,null],\"a\":true}"));
  }
}

enum State {
  OPEN,
  PAID
}

@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes(@JsonSubTypes.Type(value = Card.class, name = "card"))
interface Item {}

record Card(@JsonProperty("last4") String digits) implements Item {}

@com.fasterxml.jackson.annotation.JsonPropertyOrder(alphabetic = true)
final class Order {
  public long id;
  public State state;
  public BigDecimal total;
  private List<Item> items;

  public List<Item> getItems() {
    return items;
  }

  public void setItems(List<Item> items) {
    this.items = items;
  }
}

@Trusted
final class Inside {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);

  static String again(String json) {
    try {
      return JSON.writeValueAsString(JSON.readValue(json, Order.class));
    } catch (JsonProcessingException e) {
      return e.getOriginalMessage();
    }
  }

  static String tree(String json) throws JsonProcessingException {
    Map<String, Object> map = JSON.readValue(json, new TypeReference<>() {});
    return JSON.writeValueAsString(map) + JSON.readTree(json).at("/b/1").asDouble();
  }
}
