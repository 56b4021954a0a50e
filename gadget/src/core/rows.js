// The rows of infoboxes and tables, as passages. Each goes to the service as a small piece of
// wikitext, so that what a row is about is decided by the reader that also reads the evidence.
'use strict';

const { BLOCK, isShown, isCitation, readBlocks } = require( './blocks.js' );
const { inert } = require( './escape.js' );
const { tidy, share } = require( './likeness.js' );
const { gather, distinct, best } = require( './lists.js' );

const NOT_DATA = '.navbox, .sidebar, .metadata, .toc, .succession-box, .gallery';
const BULLET = /^[•·-]\s*/;
// Enough for the service to see that a table has its fields down the side.
const NEIGHBOURS = 3;

const textOf = ( element ) => tidy( readBlocks( element ).map( ( block ) => block.text ).join( ' ' ) );

// From its address, since a red link's tooltip is a message and a page preview removes any other's.
function linkTarget( link ) {
	const [ prefix ] = mw.config.get( 'wgArticlePath' ).split( '$1' );
	const [ , path = '' ] = ( link.getAttribute( 'href' ) || '' ).replace( /^\.\//, prefix ).split( prefix );
	const title = mw.util.getParamValue( 'title', link.href ) ||
		mw.util.percentDecodeFragment( path.replace( /[?#].*/, '' ) );
	return !link.matches( '.external, .extiw' ) && title && mw.Title.newFromText( title );
}

function wikitextOf( node ) {
	if ( node.nodeType === Node.TEXT_NODE ) {
		return inert( node.data.replace( /\ufeff/g, '' ) );
	}
	if ( isCitation( node ) ) {
		return '<ref>…</ref>';
	}
	// Under "Born", a name stands above the date and would be read as a place.
	if ( !isShown( node ) || node.matches( 'table, .nickname' ) ) {
		return '';
	}
	const inner = Array.from( node.childNodes, wikitextOf ).join( '' );
	const target = node.nodeName === 'A' && inner && linkTarget( node );
	if ( target ) {
		return `[[:${ target.getPrefixedText() }|${ inner }]]`;
	}
	if ( node.nodeName === 'B' && inner ) {
		return `'''${ inner }'''`;
	}
	return node.nodeName === 'BR' || BLOCK.test( node.nodeName ) ? `<br>${ inner }<br>` : inner;
}

const cellText = ( cell ) => wikitextOf( cell ).replace( /(?: *<br> *)+/g, '<br>' )
	.replace( /^<br>|<br>$/g, '' ).trim();

// A cell that spans rows or columns stands in each place that it covers.
function gridOf( table ) {
	const rows = Array.from( table.rows ).filter( ( row ) => isShown( row ) );
	const grid = rows.map( () => [] );
	rows.forEach( ( row, y ) => {
		let x = 0;
		for ( const cell of Array.from( row.cells ).filter( ( each ) => isShown( each ) ) ) {
			while ( grid[ y ][ x ] ) {
				x++;
			}
			for ( const spanned of grid.slice( y, y + ( cell.rowSpan || 1 ) ) ) {
				for ( let more = 0; more < cell.colSpan; more++ ) {
					spanned[ x + more ] = cell;
				}
			}
		}
	} );
	return grid.filter( ( row ) => row.length );
}

function rowText( row, filled = row ) {
	return [ '|-', ...distinct( row ).map( ( cell ) => {
		const span = row.filter( ( each ) => each === cell ).length;
		return ( cell.nodeName === 'TH' ? '! ' : '| ' ) + ( span > 1 ? `colspan=${ span } | ` : '' ) +
			( filled.includes( cell ) ? cellText( cell ) : '' );
	} ) ].join( '\n' );
}

function cellOf( element, label, column ) {
	const blocks = readBlocks( element );
	return { element, label, column, blocks, text: textOf( element ) };
}

function passageOf( text, key, cells ) {
	const gist = [ key, ...cells.map( ( cell ) => cell.text ) ].join( ' ' );
	return { format: 'wikitext', text, key, gist, cells, wanted: cells.map( ( cell ) => cell.column ) };
}

const isBanner = ( row ) => distinct( row ).length === 1;
const isLabel = ( cell ) => cell.nodeName === 'TH' || cellText( cell ).startsWith( '\'\'\'' );

function isHeader( row, isFirst ) {
	return !isBanner( row ) && distinct( row ).every(
		( cell ) => cell.nodeName === 'TH' || !textOf( cell ) || isFirst && isLabel( cell )
	);
}

/**
 * @param {Array[]} grid
 * @return {Object[]} Each `row` of data, with the `headers` and the `banner` that it stands under
 */
function bodyOf( grid ) {
	const first = grid.find( ( row ) => !isBanner( row ) );
	const body = [];
	let [ headers, banner, follows ] = [ [], [], false ];
	for ( const row of grid.slice( grid.indexOf( first ) ) ) {
		const isHeading = isHeader( row, row === first );
		if ( isHeading ) {
			[ headers, banner ] = [ follows ? [ ...headers, row ] : [ row ], [] ];
		} else if ( isBanner( row ) ) {
			banner = [ row ];
		} else if ( headers.length || distinct( row ).length === 2 && isLabel( row[ 0 ] ) ) {
			body.push( { row, headers, banner } );
		}
		follows = isHeading;
	}
	return body;
}

function tableRows( table ) {
	const grid = gridOf( table );
	const body = bodyOf( grid );
	const written = ( rows ) => rows.map( ( row ) => rowText( row ) );
	const top = [
		'{|',
		...table.caption ? [ '|+ ' + cellText( table.caption ) ] : [],
		...written( grid.slice( 0, 1 ).filter( isBanner ) )
	];
	// A note under the table may give the source of it all.
	const notes = grid.slice( 1 ).slice( -2 )
		.filter( ( row ) => isBanner( row ) && row[ 0 ].querySelector( '.reference' ) );
	// With a figure in it, a name would be a statement of its own.
	const named = body.slice( 0, NEIGHBOURS ).map( ( { row } ) => row )
		.filter( ( row ) => !/\d/.test( textOf( row[ 0 ] ) ) );
	return body.map( ( { row, headers, banner } ) => {
		const cells = distinct( row ).map( ( cell ) => {
			const column = row.indexOf( cell );
			const above = distinct( headers.map( ( header ) => header[ column ] ) );
			return cellOf( cell, ( headers.length ? above : [ row[ 0 ] ] ).map( textOf ).join( ' ' ), column );
		} );
		const text = [ ...top, ...written( [ ...headers, ...banner, row ] ) ].join( '\n' );
		const others = named.filter( ( other ) => headers.length && other[ 0 ] !== row[ 0 ] )
			.map( ( other ) => rowText( other, [ other[ 0 ] ] ) );
		// Apart from its text, or an edit to another row would look like one to this.
		const tail = [ '', ...others, ...written( notes ), '|}' ].join( '\n' );
		return Object.assign( passageOf( text, cells[ 0 ].text || '–', cells ), { tail } );
	} );
}

function infoboxRows( table ) {
	const box = $( table ).parents( '.infobox' ).addBack( '.infobox' )[ 0 ];
	const title = box.querySelector( 'caption, .infobox-above' );
	const name = title ? cellText( title ) : '';
	const grid = gridOf( table ).map( distinct );
	const labelOf = ( row ) => textOf( row[ 0 ] ).replace( /:$/, '' );
	const labels = grid.filter( ( row ) => row.length === 2 ).map( labelOf );
	const passages = [];
	let [ heading, group ] = [ '', '' ];
	for ( const row of grid ) {
		let label = labelOf( row );
		const isPart = BULLET.test( label );
		heading = row.length === 1 && row[ 0 ].nodeName === 'TH' ? label : heading;
		group = isPart ? group : label;
		// A cell with an outside link holds a website or coordinates.
		if ( row.length !== 2 || !label || !textOf( row[ 1 ] ) || row[ 1 ].querySelector( 'a.external' ) ) {
			continue;
		}
		// "• 2020 census" is a population, and one of two "Preceded by" is that of an office.
		if ( isPart ) {
			label = `${ group } (${ label.replace( BULLET, '' ) })`.replace( ' (Total)', '' );
		} else if ( heading && labels.indexOf( label ) !== labels.lastIndexOf( label ) ) {
			label += ` (${ heading })`;
		}
		const note = Array.from( row[ 0 ].querySelectorAll( 'sup' ) ).filter( isCitation ).map( wikitextOf );
		passages.push( passageOf(
			`{{Infobox\n| name = ${ name }\n| label1 = ${ inert( label ) }\n` +
				`| data1 = ${ cellText( row[ 1 ] ) }${ note.join( '' ) }\n}}`,
			label,
			[ Object.assign( cellOf( row[ 1 ], label, 1 ), { heading: row[ 0 ] } ) ]
		) );
	}
	return passages.map( ( passage ) => Object.assign( passage, { isInfobox: true } ) );
}

/**
 * @param {Element} root
 * @param {Range} [range] Tables that it does not touch are not read
 * @return {Object[]} Passages, each with its `cells`. `wanted` lists their columns.
 */
function allRows( root, range ) {
	const tables = Array.from( root.querySelectorAll( 'table' ) ).filter( ( table ) => (
		( !range || range.intersectsNode( table ) ) && !table.closest( NOT_DATA ) &&
			$( table ).parentsUntil( root ).addBack().toArray().every( ( each ) => isShown( each ) )
	) );
	return gather(
		tables, ( table ) => table.closest( '.infobox' ) ? infoboxRows( table ) : tableRows( table )
	);
}

// What follows the label, which may itself hold a colon.
const valueOf = ( { text, field } ) => text.slice( text.indexOf( ': ', field.length ) + 1 );

/**
 * @param {Object[]} cells
 * @param {Object} statement A field, as the service spells it
 * @return {Object|undefined} The cell that it was read from
 */
function cellFor( cells, statement ) {
	const value = valueOf( statement );
	return best( cells.filter( ( cell ) => share( value, cell.text ) ), ( { text, label } ) => (
		share( value, text ) + share( text, value ) / 2 + share( statement.field, label )
	), 0 );
}

module.exports = { allRows, valueOf, cellFor };
