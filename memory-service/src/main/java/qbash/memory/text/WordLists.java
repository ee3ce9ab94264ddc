package qbash.memory.text;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.tika.sax.ContentHandlerDecorator;
import org.apache.tika.sax.XHTMLContentHandler;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;

/** Makes lists of Word's paragraphs in the styles List Number and List Bullet, which Tika gives as plain paragraphs. */
final class WordLists extends ContentHandlerDecorator {
    private static final Pattern STYLE = Pattern.compile("list_(Number|Bullet)(?:_(\\d))?");

    /** The tag of each open list, innermost first. Each has an open item. */
    private final Deque<String> lists = new ArrayDeque<>();

    private boolean inItem;

    WordLists(ContentHandler next) {
        super(next);
    }

    @Override
    public void startElement(String uri, String localName, String name, Attributes attributes) throws SAXException {
        Matcher style =
                STYLE.matcher(localName.equals("p") ? requireNonNullElse(attributes.getValue("class"), "") : "");
        if (style.matches()) {
            startItem(
                    style.group(1).equals("Number") ? "ol" : "ul",
                    style.group(2) == null ? 1 : Integer.parseInt(style.group(2)));
        } else {
            closeUnlessInItem();
            super.startElement(uri, localName, name, attributes);
        }
    }

    @Override
    public void endElement(String uri, String localName, String name) throws SAXException {
        if (inItem && localName.equals("p")) {
            inItem = false;
        } else {
            closeUnlessInItem();
            super.endElement(uri, localName, name);
        }
    }

    private void startItem(String list, int level) throws SAXException {
        closeDownTo(level);
        if (lists.size() == level && !list.equals(lists.peek())) {
            closeDownTo(level - 1);
        }
        if (lists.size() == level) {
            close("li");
        } else {
            open(list);
            lists.push(list);
        }
        open("li");
        inItem = true;
    }

    private void closeUnlessInItem() throws SAXException {
        if (!inItem) {
            closeDownTo(0);
        }
    }

    private void closeDownTo(int level) throws SAXException {
        while (lists.size() > level) {
            close("li");
            close(lists.pop());
        }
    }

    private void open(String tag) throws SAXException {
        super.startElement(XHTMLContentHandler.XHTML, tag, tag, new AttributesImpl());
    }

    private void close(String tag) throws SAXException {
        super.endElement(XHTMLContentHandler.XHTML, tag, tag);
    }
}
