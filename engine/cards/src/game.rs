//! The card game as a [`TurnGame`].

use alloc::string::String;
use alloc::vec::Vec;

use tiltyard_core::{Belongings, Encounter, Flaw, Outcome, Refusal, Rng, Seat, Turn, TurnGame};

use crate::catalogue::Catalogue;
use crate::hero::beaten_side;
use crate::step::Step;
use crate::version::{Flags, VERSIONS};
use crate::{
    Content, Event, Fighter, Loadout, Move, Race, SeatEvent, Spec, State, View, ai, narration,
};

pub struct Cards {
    catalogue: Catalogue,
    flags: Flags,
    encounters: Vec<Encounter<Fighter>>,
}

impl TurnGame for Cards {
    const VERSIONS: &'static [&'static str] = VERSIONS;

    type Content = Content;
    type Loadout = Loadout;
    type Fighter = Fighter;
    type State = State;
    type Move = Move;
    type Event = Event;
    type SeatEvent = SeatEvent;
    type View = View;

    fn new(version: &str, content: Content) -> Result<Self, Vec<Flaw>> {
        let encounters = content.encounters.iter().map(encounter).collect();
        Ok(Self { catalogue: Catalogue::new(content)?, flags: Flags::of(version), encounters })
    }

    fn seats(&self) -> u8 {
        2
    }

    fn default_loadout(&self, rng: &mut Rng) -> Loadout {
        let Content { classes, races, .. } = &self.catalogue.content;
        let spec = rng.pick(classes).and_then(|class| rng.pick(&class.specs));
        let (spec, race) = spec.zip(rng.pick(races)).expect("checked content has one of each");
        bare(spec, race)
    }

    fn fighter(&self, loadout: &Loadout, owned: &Belongings) -> Result<Fighter, Refusal> {
        self.catalogue.fighter(loadout, owned)
    }

    fn setup(&self, fighters: &[Fighter], rng: Rng) -> Result<State, Refusal> {
        Ok(State::deal(&self.catalogue, self.catalogue.heroes(fighters)?, rng))
    }

    #[inline]
    fn turn(&self, state: &State, seat: Seat) -> Option<Turn> {
        (seat == state.active).then_some(Turn::numbered(state.turn))
    }

    fn apply(
        &self,
        state: &mut State,
        _seat: Seat,
        r#move: &Move,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        Step { state, catalogue: &self.catalogue, flags: self.flags, events }.make(r#move)
    }

    fn legal(&self, state: &State, _seat: Seat) -> Vec<Move> {
        state.legal(&self.catalogue)
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        state.view(seat)
    }

    fn see(&self, event: &Event, seat: Seat) -> Option<SeatEvent> {
        Some(event.seen_by(Some(seat)))
    }

    /// From the side of the first seat, without its hand.
    fn public_view(&self, state: &State) -> Option<View> {
        Some(View { hand: Vec::new(), ..state.view(Seat(0)) })
    }

    fn see_publicly(&self, event: &Event) -> Option<SeatEvent> {
        Some(event.seen_by(None))
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        let beaten = beaten_side(&state.heroes)?;
        let won: Vec<_> = state.heroes.iter().map(|hero| hero.side != beaten).collect();
        Some(Outcome::by_score(&won))
    }

    fn is_perfect_win(&self, state: &State, seat: Seat) -> bool {
        let hero = &state.heroes[seat.index()];
        hero.health == hero.max_health
    }

    fn bot(&self, view: &View, _legal: &[Move], _rng: &mut Rng) -> Move {
        ai::choose(&self.catalogue, view)
    }

    fn stand_in(&self, view: &View, _legal: &[Move], _rng: &mut Rng) -> Move {
        let mut view = view.clone();
        view.heroes[view.seat.index()].consumables.clear();
        ai::choose(&self.catalogue, &view)
    }

    fn timeout(&self, view: &View, _legal: &[Move], _rng: &mut Rng) -> Move {
        match view.turn {
            0 => Move::Mulligan { replace: Vec::new() },
            _ => Move::EndTurn {},
        }
    }

    fn items(&self) -> Vec<&str> {
        let Content { equipment, consumables, .. } = &self.catalogue.content;
        let worn = equipment.iter().map(|piece| &*piece.id);
        worn.chain(consumables.iter().map(|item| &*item.id)).collect()
    }

    fn trim_loadout(&self, loadout: &mut Loadout, owned: &Belongings) {
        self.catalogue.trim(loadout, owned);
    }

    fn supplies<'a>(&self, fighter: &'a Fighter) -> &'a [String] {
        match fighter {
            Fighter::Player { loadout, .. } => &loadout.consumables,
            Fighter::Npc { .. } => &[],
        }
    }

    fn used_supplies(&self, state: &State, seat: Seat) -> Vec<&str> {
        let used = state.used_up.iter().filter(|&&(user, _)| user == seat);
        used.map(|(_, item)| &*self.catalogue.content.consumables[item.index()].id).collect()
    }

    fn encounters(&self) -> &[Encounter<Fighter>] {
        &self.encounters
    }

    /// Each specialisation, as the first race and with no items.
    fn archetypes(&self) -> Vec<(String, Loadout)> {
        let Content { classes, races, .. } = &self.catalogue.content;
        let specs = classes.iter().flat_map(|class| &class.specs);
        specs.map(|spec| (spec.id.clone(), bare(spec, &races[0]))).collect()
    }

    fn narrate(&self, state: &State, event: &Event) -> Option<String> {
        Some(narration::narrate(&self.catalogue.content, state, event))
    }
}

fn bare(spec: &Spec, race: &Race) -> Loadout {
    let (equipment, consumables) = Default::default();
    Loadout { spec: spec.id.clone(), race: race.id.clone(), equipment, consumables }
}

fn encounter(entry: &crate::Encounter) -> Encounter<Fighter> {
    let npc = |ally| move |npc: &String| Fighter::Npc { npc: npc.clone(), ally };
    let others = entry.allies.iter().map(npc(true)).chain(entry.enemies.iter().map(npc(false)));
    let (id, name) = (entry.id.clone(), entry.name.clone());
    Encounter { id, name, rating: entry.rating, others: others.collect() }
}
