package libraries.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Trusted;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamReader;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** The JDK's parsers, XPath, validation and XSLT, with their error messages. */
public final class Main {
  public static void main(String[] args) throws Exception {
    String xml =
        "<?xml version='1.0' encoding='ISO-8859-1'?><cards><card id='1'>gold</card><card"
            + " id='2'>tin</card></cards>";
    System.out.println(Inside.query(xml));
    System.out.println(Inside.query("<cards><card></cards>"));
    System.out.println(Inside.stream(xml));
    System.out.println(Inside.style(xml));
    System.out.println(Inside.validate(xml));
  }
}

@Trusted
final class Inside {
  static String query(String xml) throws Exception {
    var builder = DocumentBuilderFactory.newInstance().newDocumentBuilder();
    builder.setErrorHandler(new DefaultHandler());
    try {
      Document document = builder.parse(new ByteArrayInputStream(xml.getBytes(UTF_8)));
      StringWriter out = new StringWriter();
      TransformerFactory.newInstance()
          .newTransformer()
          .transform(new DOMSource(document), new StreamResult(out));
      return XPathFactory.newInstance()
              .newXPath()
              .evaluate("concat(//card[@id=2], count(//card))", document)
          + out;
    } catch (SAXException e) {
      return e.getMessage();
    }
  }

  static int stream(String xml) throws Exception {
    XMLStreamReader reader =
        XMLInputFactory.newFactory().createXMLStreamReader(new StringReader(xml));
    int events = 0;
    for (; reader.hasNext(); reader.next()) {
      events++;
    }
    return events;
  }

  static String style(String xml) throws Exception {
    String sheet =
        "<stylesheet version='1.0' xmlns='http://www.w3.org/1999/XSL/Transform'><output"
            + " method='text'/><template match='card'><value-of select='concat(@id * 2,"
            + " .)'/></template></stylesheet>";
    StringWriter out = new StringWriter();
    TransformerFactory.newInstance()
        .newTransformer(new StreamSource(new StringReader(sheet)))
        .transform(new StreamSource(new StringReader(xml)), new StreamResult(out));
    return out.toString();
  }

  static String validate(String xml) throws IOException {
    String schema =
        "<schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='cards'"
            + " type='int'/></schema>";
    try {
      SchemaFactory.newInstance(XMLConstants.W3C_XML_SCHEMA_NS_URI)
          .newSchema(new StreamSource(new StringReader(schema)))
          .newValidator()
          .validate(new StreamSource(new StringReader(xml)));
      return "valid";
    } catch (SAXException e) {
      return e.getMessage();
    }
  }
}
