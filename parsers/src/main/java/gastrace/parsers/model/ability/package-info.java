/** Each side's runs of an ability, and the events and montages within them. */
@NullMarked
package gastrace.parsers.model.ability;

import org.jspecify.annotations.NullMarked;
