"""What each option is called."""

from fishlab.engine.decisions import Option
from fishlab.engine.table import Table


def label(option: Option, table: Table) -> str:
    """`table` is as it stood when the option was on offer."""
    edition, target, number = table.edition, option.target, option.number
    give, _, get = target.partition("-")
    match option.verb:
        case "buy":
            return f"Buy {target} for {number} energy"
        case "gather":
            energy = edition.actions.gather.energy
            return f"Gather {energy} energy" if energy else "Draw an event"
        case "weed":
            return f"Weed your patch for {edition.part('actions.weed').energy} energy"
        case "reproduce" if edition.every_species:
            return f"Breed {edition.species[target].short_name.lower()}"
        case "exchange":
            species = edition.species[target]
            fish = species.short_name.lower() if edition.every_species else "fish"
            energy = edition.part("actions.exchange").energy_for(species)
            return f"Exchange 1 {fish} for {energy} energy"
        case "compete" | "trade" | "contest":
            verb = "Take on" if option.verb == "contest" else f"{option.verb.capitalize()} with"
            return f"{verb} {table.players[int(target)].name}"
        case "card":
            return f"Play {edition.cards[target].title}"
        case "pay":
            return "Lose 1 fish" if target == "fish" else f"Lose {number} energy"
        case "take":
            return f"Take {target}"
        case "throw":
            return target.capitalize()
        case "swap":
            return f"Offer {give} for {table.players[number].name}’s {get}"
        case "accept":
            return f"Give {give}, get {get}"
        case "protect":
            return "Protect the grazers"
    return option.verb.replace("-", " ").capitalize()
