/** Left edge, top and width. */
const TOWERS = [
  [560, 352, 34],
  [640, 300, 44],
  [722, 262, 40],
  [776, 205, 52],
  [850, 280, 40],
  [924, 316, 44],
  [1006, 360, 34],
] as const;

/** Centre and scale. */
const PAVILIONS = [
  [70, 1.25],
  [235, 0.95],
  [385, 1.1],
  [500, 0.7],
  [1105, 0.7],
  [1220, 1.1],
  [1370, 0.95],
  [1530, 1.25],
] as const;

const PENNANTS = ["#8f2730", "#b5853c", "#27447e", "#b39a78"];

const HORIZON = 470;

/** The yard at sundown, behind every screen. */
export function Scenery() {
  return (
    <svg
      class="scenery"
      viewBox="0 0 1600 900"
      preserveAspectRatio="xMidYMid slice"
      aria-hidden="true"
    >
      <defs>
        <linearGradient id="sky" x2="0" y2="1">
          <stop stop-color="#170e26" />
          <stop offset=".4" stop-color="#4a1c3a" />
          <stop offset=".72" stop-color="#9c3632" />
          <stop offset="1" stop-color="#e98a3c" />
        </linearGradient>
        <radialGradient id="glow">
          <stop stop-color="#ffe3a0" />
          <stop offset=".3" stop-color="#ffb65c" stop-opacity=".6" />
          <stop offset="1" stop-color="#f07a38" stop-opacity="0" />
        </radialGradient>
        <radialGradient id="sand" cy="0" r=".85">
          <stop stop-color="#84452a" />
          <stop offset=".45" stop-color="#3a1c1b" />
          <stop offset="1" stop-color="#150b11" />
        </radialGradient>
      </defs>
      <rect width="1600" height={HORIZON} fill="url(#sky)" />
      <ellipse cx="800" cy="400" rx="640" ry="380" fill="url(#glow)" />
      <circle cx="800" cy="372" r="132" fill="#ffdf9e" opacity=".75" />
      <path
        d="M120 236q150-26 330-6t-330 6M330 180q170-24 350-4t-350 4M980 214q200-28 400-4t-400 4M1130 288q130-20 300-2t-300 2M400 304q110-16 240-2t-240 2"
        fill="#ffb27a"
        opacity=".2"
      />
      <path
        d="M0 390q160-70 330-10t330 30 380-16 300-36 260 20v100H0z"
        fill="#7a2c37"
        opacity=".85"
      />
      <g fill="#54203a">
        {TOWERS.map(([x, y, width]) => (
          <Tower key={x} x={x} y={y} width={width} />
        ))}
        <path d="M570 470v-76h90v-44h80v-36h130v44h80v40h70v72z" />
        <path
          d="M570 392h90m0-44h80m0-36h130m0 44h80m0 40h70"
          stroke="#54203a"
          stroke-width="12"
          stroke-dasharray="8 7"
        />
      </g>
      <path d="M0 440q200-34 420-2t400 8 380-12 400 4v40H0z" fill="#3d1729" />
      <rect y={HORIZON} width="1600" height={900 - HORIZON} fill="url(#sand)" />
      {PAVILIONS.map(([x, scale]) => (
        <Pavilion key={x} x={x} scale={scale} />
      ))}
      <Bunting from={-40} to={800} />
      <Bunting from={800} to={1640} />
    </svg>
  );
}

/** A string of pennants that sags as a parabola. */
function Bunting({ from, to }: { from: number; to: number }) {
  const [top, sag, pennants] = [36, 84, 20];
  return (
    <g opacity=".8">
      <path
        d={`M${from} ${top}Q${(from + to) / 2} ${top + 2 * sag} ${to} ${top}`}
        fill="none"
        stroke="#12080f"
        stroke-width="2"
      />
      {Array.from({ length: pennants }, (_, index) => {
        const along = (index + 0.5) / pennants;
        const [x, y] = [from + (to - from) * along, top + 4 * sag * along * (1 - along)];
        return (
          <path
            key={index}
            d="M-14 0h28L0 36z"
            fill={PENNANTS[index % PENNANTS.length]}
            transform={`translate(${x} ${y}) rotate(${22 - 44 * along})`}
          />
        );
      })}
    </g>
  );
}

function Tower({ x, y, width }: { x: number; y: number; width: number }) {
  const half = width / 2;
  return (
    <g transform={`translate(${x + half} ${y})`}>
      <path
        d={`M${-half} ${HORIZON - y}V0h-6L0 ${-width * 1.2} ${half + 6} 0h-6V${HORIZON - y}z`}
      />
      <path d={`M-1 ${8 - width * 1.2}v-30l24 6-22 6v18z`} />
      <path d="M-3 30V20a3 3 0 0 1 6 0v10z" fill="#ffc56e" />
    </g>
  );
}

function Pavilion({ x, scale }: { x: number; scale: number }) {
  return (
    <g transform={`translate(${x} ${HORIZON + scale * 14}) scale(${scale})`}>
      <path d="m-56 0 8-52q34-18 47-46v-26l26 7-24 7v12q13 28 47 46l8 52z" fill="#2b111f" />
      <path
        d="M0-98q-10 30-30 46l-5 52h14l3-52q14-20 18-46 4 26 18 46l3 52h14l-5-52Q10-68 0-98"
        fill="#64283a"
      />
      <path d="M-48-52h96" stroke="#a8603a" stroke-width="3" />
      <path d="M-12 0Q-3-18 0-40 3-18 12 0z" fill="#f5a74f" />
    </g>
  );
}
