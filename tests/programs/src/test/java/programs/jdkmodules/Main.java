package programs.jdkmodules;

import dev.cleave.Trusted;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.logging.ConsoleHandler;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Trusted code can use JDK modules beyond java.base, here logging and XML. */
public final class Main {
  public static void main(String[] args) throws Exception {
    Orders orders = new Orders();
    String xml = "<order><item price='3'>tea &amp; milk</item><item price='4'>jam</item></order>";
    System.out.println(orders.total(xml));
    try {
      System.out.println(orders.total("<order>\n<item></order>"));
    } catch (IllegalArgumentException e) {
      System.out.println(e.getMessage());
    }
    System.out.println(orders.receipt("Ann <ann@example.org>"));
  }
}

@Trusted
final class Orders {
  private final Logger logger = Logger.getLogger("orders");

  Orders() {
    Handler handler = new ConsoleHandler();
    handler.setFormatter(
        new Formatter() {
          @Override
          public String format(LogRecord entry) {
            return entry.getLevel().getName() + " " + formatMessage(entry) + "\n";
          }
        });
    logger.setUseParentHandlers(false);
    logger.addHandler(handler);
  }

  int total(String xml) throws ParserConfigurationException, SAXException, IOException {
    DocumentBuilder parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
    parser.setErrorHandler(new DefaultHandler());
    NodeList items;
    try {
      items = parser.parse(new InputSource(new StringReader(xml))).getElementsByTagName("item");
    } catch (SAXParseException e) {
      logger.warning("rejected an order");
      throw new IllegalArgumentException("malformed at line " + e.getLineNumber(), e);
    }
    int total = 0;
    for (int i = 0; i < items.getLength(); i++) {
      Element item = (Element) items.item(i);
      logger.log(Level.INFO, "sold {0}", item.getTextContent());
      logger.fine("below the logger's level");
      total += Integer.parseInt(item.getAttribute("price"));
    }
    return total;
  }

  String receipt(String customer) throws XMLStreamException {
    StringWriter text = new StringWriter();
    XMLStreamWriter writer = XMLOutputFactory.newInstance().createXMLStreamWriter(text);
    writer.writeStartElement("receipt");
    writer.writeCharacters(customer);
    writer.writeEndElement();
    writer.close();
    return text.toString();
  }
}
