package qbash.contracts.guardrail;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.validator.routines.IBANValidator;
import org.apache.commons.validator.routines.checkdigit.LuhnCheckDigit;
import org.jspecify.annotations.Nullable;

/** It reads a text once, and tries a pattern of bounded length only where one can begin. */
public final class PersonalDataFinder implements Finder {
    public enum Kind {
        EMAIL,
        PHONE,
        CARD,
        IBAN,
        STREET_ADDRESS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final int MAX_MAILBOX_LENGTH = 64;
    private static final int MAX_IBAN_LENGTH = 34;
    private static final int MIN_PHONE_DIGITS = 7;
    private static final int MAX_PHONE_DIGITS = 15;
    private static final int CUE_LENGTH = 24;
    private static final int MAX_STREET_LENGTH = 40;

    /** A number is no part of an id, a decimal or a version. */
    private static final String END = "(?![\\p{L}\\p{N}_]|[.-]\\d)";

    /** Not as in {@code logo@2x.png}. */
    private static final Pattern DOMAIN = Pattern.compile(
            "(?:[\\p{L}\\p{N}-]{1,63}+\\.){1,8}(?!(?:png|jpe?g|gif|svg|webp|js|css)\\b)\\p{L}{2,24}+(?![\\p{N}_])");

    /** A form or a URL writes a space as a plus sign. */
    private static final List<Pattern> CARD_FORMS = Stream.of(
                    "\\d{13,19}", "\\d{4}(_\\d{4}){3}_\\d{3}", "\\d{4}(_\\d{4}){2}_\\d{1,4}", "\\d{4}_\\d{6}_\\d{4,5}")
            .map(form -> Pattern.compile(form.replace("_", "[ \\u00a0.+-]") + END))
            .toList();

    /** The prefixes and lengths that the card networks give out. */
    private static final Pattern ISSUED =
            Pattern.compile("4\\d{12}|3[47]\\d{13}|3[0689]\\d{12,14}|(?:[456]\\d|2[2-7]|35)\\d{14}(?:\\d{3})?");

    private static final Pattern PHONE = Pattern.compile("(?:"
            + "\\+(?!\\d++\\.\\d++(?![.\\d]))[1-9](?:[ .-]?(?:\\(\\d{1,4}\\)[ .-]?)?\\d){7,14}"
            + "|(?:(?:00)?1[ .-])?(?:\\([2-9]\\d\\d\\) ?|[2-9]\\d\\d[ .-])\\d{3}[ .-]\\d{4}"
            + "|(?!\\d\\d[./-]\\d\\d[./-]\\d{4})(?=(?:[ ()./-]{0,2}\\d){9})(?:\\(0\\d{1,5}\\) ?|0[1-9]\\d{0,4}[ ./-])\\d(?:[ .-]?\\d){4,8}"
            + ")(?: ?x\\d{1,5})?(?!-\\p{XDigit}{4})" + END);

    /** Digits alone are a phone number only after a word that says so. */
    private static final Pattern PHONE_CUE =
            Pattern.compile("(?i)(?:phone|\\btel|mobile|\\bcell|\\bfax|\\bcall)\\D*+$");

    private static final Pattern PLAIN_PHONE = Pattern.compile("\\(?\\d(?:[ ().-]{0,2}\\d){6,14}" + END);
    private static final Pattern PHONE_FIELD =
            Pattern.compile("(?i)(?:phone|mobile|fax|(?<![a-z])tel)(?:[_ -]?(?:number|no))?$");

    private static final Pattern NUMBER_AND_STREET = Pattern.compile(
            "\\d{1,5}[A-Za-z]?,? (?:"
                    + "(?:[A-Z\\d][\\p{L}\\d.']{0,24}+ ){1,4}(?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Ln|Drive|Dr|Court|Ct|Place|Square|Terrace|Way|Parkway|Highway|Crescent|Close)\\b"
                    + "|(?:rue|avenue|boulevard|chemin|impasse|allée) (?:(?:de|du|des|la) |[dl]['’]){0,2}\\p{Lu}[\\p{L}-]{1,30}+(?: \\p{Lu}[\\p{L}-]{1,30}+)?)");

    /** As German, Dutch and the Nordic languages have it, before its number. */
    private static final Pattern STREET = Pattern.compile(
            "\\p{Lu}[\\p{L}-]{1,30} ?(?:[Ss]tra(?:ß|ss)e|[Ss]tr\\.|gasse|allee|platz|weg|straat|laan|gatan|vägen|vej|gade) $");

    private static final Pattern HOUSE_NUMBER = Pattern.compile("\\d{1,4}[a-z]?" + END);

    private final Set<Kind> kinds;

    /** With no kinds, it finds all. */
    PersonalDataFinder(List<Kind> kinds) {
        this.kinds = kinds.isEmpty() ? EnumSet.allOf(Kind.class) : EnumSet.copyOf(kinds);
    }

    @Override
    public void find(String text, Consumer<Finding> found) {
        boolean inWord = false;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            Finding finding = null;
            if (next == '@') {
                finding = email(text, at);
            } else if (!inWord && (isDigit(text, at) || next == '+' || next == '(')) {
                finding = number(text, at);
            } else if (!inWord && isDigit(text, at + 2) && isDigit(text, at + 3)) {
                finding = iban(text, at);
            }
            if (finding != null) {
                found.accept(finding);
                at = finding.end() - 1;
            }
            inWord = isWordCharacter(next);
        }
    }

    @Override
    public Optional<String> kindOfField(String name, String value) {
        boolean phone = kinds.contains(Kind.PHONE)
                && digitsAhead(value, 0) >= MIN_PHONE_DIGITS
                && PHONE_FIELD.matcher(name).find()
                && PLAIN_PHONE.matcher(value).matches();
        return phone ? Optional.of(Kind.PHONE.toString()) : Optional.empty();
    }

    private @Nullable Finding email(String text, int sign) {
        int start = sign;
        while (start > Math.max(0, sign - MAX_MAILBOX_LENGTH)
                && (isWordCharacter(text.charAt(start - 1)) || "._+-'".indexOf(text.charAt(start - 1)) >= 0)) {
            start--;
        }
        while (start < sign && !isWordCharacter(text.charAt(start))) {
            start++;
        }
        return start == sign ? null : finding(Kind.EMAIL, start, endOf(DOMAIN, text, sign + 1));
    }

    private @Nullable Finding number(String text, int at) {
        if (at >= 2
                && isDigit(text, at)
                && (text.charAt(at - 1) == '.' || text.charAt(at - 1) == '-')
                && isDigit(text, at - 2)) {
            return null;
        }
        if (digitsAhead(text, at) < MIN_PHONE_DIGITS) {
            return street(text, at);
        }
        int cardEnd = endOfCard(text, at);
        if (cardEnd > 0) {
            return finding(Kind.CARD, at, cardEnd);
        }
        int phoneEnd = endOf(PHONE, text, at);
        boolean cued = phoneEnd < 0
                && PHONE_CUE
                        .matcher(text)
                        .region(Math.max(0, at - CUE_LENGTH), at)
                        .find();
        Finding phone = finding(Kind.PHONE, at, cued ? endOf(PLAIN_PHONE, text, at) : phoneEnd);
        return phone == null ? street(text, at) : phone;
    }

    private static int endOfCard(String text, int at) {
        for (Pattern form : text.charAt(at) < '2' || text.charAt(at) > '6' ? List.<Pattern>of() : CARD_FORMS) {
            int end = endOf(form, text, at);
            String digits = end < 0 ? "" : text.substring(at, end).replaceAll("\\D", "");
            if (end > 0 && ISSUED.matcher(digits).matches() && LuhnCheckDigit.LUHN_CHECK_DIGIT.isValid(digits)) {
                return end;
            }
        }
        return -1;
    }

    private @Nullable Finding street(String text, int at) {
        int space = text.indexOf(' ', at, Math.min(text.length(), at + "12345a, ".length()));
        int end = space < 0 ? -1 : endOf(NUMBER_AND_STREET, text, at);
        if (end > 0 || at < 2 || text.charAt(at - 1) != ' ' || "e.zgtnj".indexOf(text.charAt(at - 2)) < 0) {
            return finding(Kind.STREET_ADDRESS, at, end);
        }
        Matcher before = STREET.matcher(text).region(Math.max(0, at - MAX_STREET_LENGTH), at);
        return before.find() ? finding(Kind.STREET_ADDRESS, before.start(), endOf(HOUSE_NUMBER, text, at)) : null;
    }

    /** Each country's have one length, so the first that is valid is whole. */
    private @Nullable Finding iban(String text, int at) {
        IBANValidator validator = IBANValidator.getInstance();
        if (!Character.isLetter(text.charAt(at + 1))
                || !validator.hasValidator(text.substring(at, at + 2).toUpperCase(Locale.ROOT))) {
            return null;
        }
        StringBuilder iban = new StringBuilder();
        for (int end = at;
                end < text.length() && iban.length() < MAX_IBAN_LENGTH && isWordCharacter(text.charAt(end)); ) {
            iban.append(Character.toUpperCase(text.charAt(end++)));
            if (end == text.length() || !isWordCharacter(text.charAt(end))) {
                if (validator.isValid(iban.toString())) {
                    return finding(Kind.IBAN, at, end);
                }
                end += end < text.length() && " \u00a0-".indexOf(text.charAt(end)) >= 0 ? 1 : 0;
            }
        }
        return null;
    }

    private @Nullable Finding finding(Kind kind, int start, int end) {
        return end < 0 || !kinds.contains(kind) ? null : new Finding(start, end, kind.toString());
    }

    /** Negative if it does not begin there. */
    private static int endOf(Pattern pattern, String text, int start) {
        Matcher matcher = pattern.matcher(text).region(start, text.length());
        return matcher.lookingAt() ? matcher.end() : -1;
    }

    /** How many there are before anything that a phone number cannot have. */
    private static int digitsAhead(String text, int start) {
        int digits = 0;
        for (int at = start; at < Math.min(text.length(), start + 2 * MAX_PHONE_DIGITS); at++) {
            if (isDigit(text, at)) {
                digits++;
            } else if (" \u00a0().+-/".indexOf(text.charAt(at)) < 0) {
                break;
            }
        }
        return digits;
    }

    private static boolean isDigit(String text, int at) {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }

    /** Chinese and Japanese have no space before a number. */
    private static boolean isWordCharacter(char character) {
        return character < WordFinder.FIRST_UNSPACED && Character.isLetterOrDigit(character);
    }
}
