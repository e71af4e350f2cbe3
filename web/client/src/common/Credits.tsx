export function Credits() {
  return (
    <p class="credits">
      Icons by Lorc, Delapouite and others at{" "}
      <a href="https://game-icons.net" target="_blank" rel="noreferrer">
        game-icons.net
      </a>
      , recoloured, under{" "}
      <a href="https://creativecommons.org/licenses/by/3.0/" target="_blank" rel="noreferrer">
        CC BY 3.0
      </a>
      .
    </p>
  );
}
